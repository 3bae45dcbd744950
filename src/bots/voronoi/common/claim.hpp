// A unit's claim is the cells that are nearer to it than to any enemy. It is convex, and it does
// not depend on the unit's friends, so an army's territory is the union of its units' claims. That
// lets a search try one unit in many places without drawing the map again.

#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "voronoi/bitboard.hpp"

namespace landgrab::voronoi {

/// The squared distance from each cell to the nearest of some sites.
class DistanceField {
 public:
  using Rows = std::array<std::array<std::int16_t, max_size>, max_size>;

  /// With no sites, every distance is longer than any on the board.
  void measure(const Bitboard& sites, int size);

  int size() const { return size_; }
  int squared(Cell cell) const { return rows_[cell.x][cell.y]; }
  double at(Cell cell) const;
  const Rows& rows() const { return rows_; }

 private:
  int size_ = 0;
  alignas(64) Rows rows_{};
};

/// The cells of one row with `low` <= y < `high`.
struct RowSpan {
  std::uint8_t low = 0;
  std::uint8_t high = 0;

  Row cells() const { return below[high] ^ below[low]; }

 private:
  static constexpr auto below = [] {
    std::array<Row, max_size + 1> rows{};
    for (int y = 0; y < max_size; ++y) rows[y + 1] = rows[y] << 1 | 1;
    return rows;
  }();
};

/// A connected set of cells, with one span in each row from row `first` on.
struct Claim {
  int first = 0;
  std::span<const RowSpan> stretches;

  int end() const { return first + static_cast<int>(stretches.size()); }
  /// Empty for a row that it does not reach.
  Row row(int x) const { return x >= first && x < end() ? stretches[x - first].cells() : 0; }
  bool has(Cell cell) const { return ((row(cell.x) >> cell.y) & 1) != 0; }

  void add_to(Bitboard& cells) const {
    Row* row = &cells.rows[first];
    for (const RowSpan span : stretches) *row++ |= span.cells();
  }
};

/// The claims against one set of enemies. Each is computed when it is first asked for.
class ClaimCache {
 public:
  /// Whether a claim includes the cells that are equally near to an enemy. The last choice is for
  /// the 2022 rules, where a unit that shares its cell with an enemy affects only that cell.
  enum class Ties { left, taken, taken_but_on_shared_cells };

  /// The field must outlive the claims.
  void reset(const DistanceField& enemies, Ties ties);

  /// The claim of a unit on that cell, without any thin tip that is not connected to the unit.
  /// It is valid until the next reset.
  Claim of(Cell unit) {
    assert(enemies_ != nullptr && is_on_board(unit, enemies_->size()));
    const Entry& entry = entries_[unit.x * max_size + unit.y];
    if (entry.offset < 0) work_out(unit);
    return {entry.first, {pool_.data() + entry.offset, entry.rows}};
  }

 private:
  struct Entry {
    int offset = -1;
    std::uint8_t first = 0;
    std::uint8_t rows = 0;
  };

  void work_out(Cell unit);

  const DistanceField* enemies_ = nullptr;
  Ties ties_ = Ties::left;
  std::vector<Entry> entries_;
  /// The entries that have been worked out since the last reset.
  std::vector<int> known_;
  std::vector<RowSpan> pool_;
};

}  // namespace landgrab::voronoi
