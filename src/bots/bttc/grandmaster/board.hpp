#pragma once

#include <bit>

#include "bttc/state.hpp"

namespace landgrab::bttc {

/// The cell `forward` steps away in `direction`, and `right` steps away in the next direction.
inline Cell ahead_of(Cell cell, int direction, int forward = 1, int right = 0) {
  const int sign = direction % 4 < 2 ? 1 : -1;
  if (direction % 2 == 0) return {cell.x + sign * forward, cell.y + sign * right};
  return {cell.x - sign * right, cell.y + sign * forward};
}

/// The reverse of `ahead_of`: how far `to` is forward (x) and to the right (y).
inline Cell seen_from(Cell from, int direction, Cell to) {
  return ahead_of({}, 4 - direction % 4, to.x - from.x, to.y - from.y);
}

/// What lies in a straight line from a cell: some neutral cells, and then some of one player's.
struct Ray {
  int neutral = 0;
  int wall = 0;
};

/// A state whose cells are also stored by column, so that a ray takes two bit scans.
struct Board {
  explicit Board(const State& start) : state(start) {
    for (std::uint32_t& column : neutral_columns) column = (1U << height) - 1;
    update_columns(Bitboard::full());
  }

  /// Call it after changing `state`, with the cells that were neutral before.
  void update_columns(const Bitboard& was_neutral) {
    (was_neutral - state.neutral).for_each([&](Cell cell) {
      neutral_columns[cell.x] ^= 1U << cell.y;
      for (int seat = 0; seat < state.seats; ++seat)
        owned_columns[seat][cell.x] |= state.owned[seat].has(cell) ? 1U << cell.y : 0;
    });
  }

  /// The ray starts at the neighbour of `cell`.
  Ray ray(int seat, Cell cell, int direction) const {
    const bool across = direction % 2 == 0;
    const Row open = across ? state.neutral.rows[cell.y] : neutral_columns[cell.x];
    const Row own = across ? state.owned[seat].rows[cell.y] : owned_columns[seat][cell.x];
    const int place = across ? cell.x : cell.y;
    if (direction % 4 < 2) {
      const int run = std::countr_zero(~(open >> (place + 1)));
      return {run, std::countr_zero(~(own >> (place + 1 + run)))};
    }
    const int run = std::countl_zero(~(open << 1 << (63 - place)));
    return {run, std::countl_zero(~(own << 1 << (63 - place + run)))};
  }

  State state;
  std::array<std::uint32_t, width> neutral_columns{};
  PerSeat<std::array<std::uint32_t, width>> owned_columns{};
};

}  // namespace landgrab::bttc
