#include "bttc/geometry.hpp"

#include <bit>
#include <cassert>

namespace landgrab::bttc {
namespace {

/// The cells of row y that are nearer to `own` than to `rival`: always a stretch from one end.
Row nearer_in_row(int y, Cell own, Cell rival) {
  const int lead = std::abs(y - rival.y) - std::abs(y - own.y);
  const int apart = std::abs(own.x - rival.x);
  if (lead > apart) return full_row;
  if (lead <= -apart) return 0;
  if (own.x < rival.x) return (Row{1} << ((own.x + rival.x + lead + 1) / 2)) - 1;
  return ~Row{0} << ((own.x + rival.x - lead) / 2 + 1);
}

}  // namespace

int distance(Cell from, const Bitboard& cells) {
  assert(on_grid(from));
  int least = width + height;
  for (int y = 0; y < height; ++y) {
    if (cells.rows[y] == 0) continue;
    const int across = std::min(std::countr_zero(cells.rows[y] >> from.x),
                                std::countl_zero(cells.rows[y] << (63 - from.x)));
    least = std::min(least, across + std::abs(y - from.y));
  }
  return least;
}

Cell nearest_other(Cell from, const Bitboard& cells) {
  assert(on_grid(from));
  Cell nearest = from;
  int least = width + height;
  // Rows in order of their distance, so that the search can stop early.
  for (int apart = 0; apart < std::min(least, height); ++apart) {
    for (int y = from.y - apart; y <= from.y + apart; y += std::max(1, 2 * apart)) {
      if (y < 0 || y >= height) continue;
      const Row row = apart == 0 ? cells.rows[y] & ~(Row{1} << from.x) : cells.rows[y];
      const int right = std::countr_zero(row >> from.x);
      const int left = std::countl_zero(row << (63 - from.x));
      if (std::min(left, right) + apart >= least) continue;
      least = std::min(left, right) + apart;
      nearest = {left < right ? from.x - left : from.x + right, y};
    }
  }
  return nearest;
}

Bitboard reached_first(const State& state, int seat, Cell from) {
  Bitboard cells = state.neutral;
  for (int rival = 0; rival < state.seats; ++rival) {
    if (rival == seat || !state.players[rival].alive) continue;
    for (int y = 0; y < height; ++y)
      cells.rows[y] &= nearer_in_row(y, from, state.players[rival].pawn);
  }
  return cells;
}

Box Box::around(const Bitboard& cells) {
  Box box{{0, height}, {}};
  Row columns = 0;
  for (int y = 0; y < height; ++y) {
    if (cells.rows[y] == 0) continue;
    columns |= cells.rows[y];
    box.low.y = std::min(box.low.y, y);
    box.high.y = y;
  }
  assert(columns != 0);
  box.low.x = std::countr_zero(columns);
  box.high.x = 63 - std::countl_zero(columns);
  return box;
}

}  // namespace landgrab::bttc
