#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "core/seats.hpp"
#include "voronoi/rules.hpp"

namespace landgrab::voronoi {

/// The cells that share one x: bit y stands for the cell (x, y).
using Row = __uint128_t;

/// The first run (unbroken sequence of cells) in a row.
constexpr Row lowest_run(Row row) { return row & ~(row + (row & -row)); }

/// The cells of a row together with their neighbours along it.
constexpr Row widened(Row row) { return row | row << 1 | row >> 1; }

/// The whole runs of `row` that hold a cell of `seeds`.
constexpr Row runs_touching(Row row, Row seeds) {
  Row touching = 0;
  while ((row & seeds) != 0) {
    const Row run = lowest_run(row);
    if ((run & seeds) != 0) touching |= run;
    row ^= run;
  }
  return touching;
}

constexpr int cell_count(Row row) {
  return std::popcount(static_cast<std::uint64_t>(row)) +
         std::popcount(static_cast<std::uint64_t>(row >> 64));
}

/// The least y in a row that is not empty.
constexpr int first_cell(Row row) {
  assert(row != 0);
  const auto low = static_cast<std::uint64_t>(row);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<std::uint64_t>(row >> 64));
}

/// A set of cells.
struct alignas(64) Bitboard {
  std::array<Row, max_size> rows;

  bool has(Cell cell) const { return ((rows[cell.x] >> cell.y) & 1) != 0; }
  void add(Cell cell) { rows[cell.x] |= Row{1} << cell.y; }
  void remove(Cell cell) { rows[cell.x] &= ~(Row{1} << cell.y); }

  friend bool operator==(const Bitboard&, const Bitboard&) = default;
};

}  // namespace landgrab::voronoi
