// The 35 x 20 grid, and sets of its cells stored as one machine word for each row.

#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/seats.hpp"

namespace landgrab::bttc {

inline constexpr int width = 35;
inline constexpr int height = 20;
inline constexpr int area = width * height;

constexpr bool on_grid(Cell cell) {
  return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height;
}

constexpr int index_of(Cell cell) { return cell.y * width + cell.x; }

/// The cells that share one y: bit x stands for the cell (x, y).
using Row = std::uint64_t;

inline constexpr Row full_row = (Row{1} << width) - 1;

/// The row's cells and their left and right neighbours. The result may have one bit past the grid.
constexpr Row widened(Row row) { return row | row << 1 | row >> 1; }

/// The cell's bit in its row. The cell must be on the grid.
constexpr Row bit_of(Cell cell) {
  assert(on_grid(cell));
  return Row{1} << cell.x;
}

/// A set of cells.
struct Bitboard {
  std::array<Row, height> rows{};

  static constexpr Bitboard full() {
    Bitboard all;
    for (Row& row : all.rows) row = full_row;
    return all;
  }

  bool has(Cell cell) const { return (rows[cell.y] & bit_of(cell)) != 0; }
  void add(Cell cell) { rows[cell.y] |= bit_of(cell); }
  void remove(Cell cell) { rows[cell.y] &= ~bit_of(cell); }

  int count() const {
    // Baseline x86-64 has no popcount instruction, and bytewise sums over all rows vectorise.
    Row bytes = 0;
    for (Row row : rows) {
      row -= (row >> 1) & 0x5555555555555555;
      row = (row & 0x3333333333333333) + ((row >> 2) & 0x3333333333333333);
      bytes += (row + (row >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    const Row pairs = (bytes & 0x00FF00FF00FF00FF) + ((bytes >> 8) & 0x00FF00FF00FF00FF);
    return static_cast<int>((pairs * 0x0001000100010001) >> 48);
  }

  /// Calls `visit(Cell)` for each cell, row by row.
  template <class Visit>
  void for_each(Visit visit) const {
    for (int y = 0; y < height; ++y) {
      for (Row rest = rows[y]; rest != 0; rest &= rest - 1) visit(Cell{std::countr_zero(rest), y});
    }
  }

  /// These cells and all that touch one of them by a side or a corner.
  Bitboard grown() const {
    Bitboard result;
    for (int y = 0; y < height; ++y) {
      const Row column = rows[y] | (y > 0 ? rows[y - 1] : 0) | (y < height - 1 ? rows[y + 1] : 0);
      result.rows[y] = widened(column) & full_row;
    }
    return result;
  }

  Bitboard& operator&=(const Bitboard& other) {
    for (int y = 0; y < height; ++y) rows[y] &= other.rows[y];
    return *this;
  }

  Bitboard& operator|=(const Bitboard& other) {
    for (int y = 0; y < height; ++y) rows[y] |= other.rows[y];
    return *this;
  }

  Bitboard& operator-=(const Bitboard& other) {
    for (int y = 0; y < height; ++y) rows[y] &= ~other.rows[y];
    return *this;
  }

  friend bool operator==(const Bitboard& left, const Bitboard& right) {
    return left.rows == right.rows;
  }
};

inline Bitboard operator&(Bitboard left, const Bitboard& right) { return left &= right; }
inline Bitboard operator-(Bitboard left, const Bitboard& right) { return left -= right; }

}  // namespace landgrab::bttc
