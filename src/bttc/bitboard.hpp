#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/seats.hpp"

namespace landgrab::bttc {

inline constexpr int width = 35;
inline constexpr int height = 20;
inline constexpr int area = width * height;

constexpr bool on_grid(Cell cell) {
  return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
}

/// The cells that share one y: bit x stands for the cell (x, y).
using Row = std::uint64_t;

inline constexpr Row full_row = (Row{1} << width) - 1;

/// The row with each cell's left and right neighbours. It may spill one bit past the grid.
constexpr Row widened(Row row) { return row | row << 1 | row >> 1; }

/// A set of cells.
struct Bitboard {
  std::array<Row, height> rows{};

  static constexpr Bitboard full() {
    Bitboard all;
    all.rows.fill(full_row);
    return all;
  }

  bool has(Cell cell) const { return ((rows[cell.y] >> cell.x) & 1) != 0; }
  void add(Cell cell) { rows[cell.y] |= Row{1} << cell.x; }
  void remove(Cell cell) { rows[cell.y] &= ~(Row{1} << cell.x); }

  int count() const {
    int cells = 0;
    for (const Row row : rows) cells += std::popcount(row);
    return cells;
  }

  Bitboard& operator|=(const Bitboard& other) {
    for (int y = 0; y < height; ++y) rows[y] |= other.rows[y];
    return *this;
  }

  Bitboard& operator-=(const Bitboard& other) {
    for (int y = 0; y < height; ++y) rows[y] &= ~other.rows[y];
    return *this;
  }

  friend bool operator==(const Bitboard&, const Bitboard&) = default;
};

}  // namespace landgrab::bttc
