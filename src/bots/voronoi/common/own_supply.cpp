#include "bots/voronoi/common/own_supply.hpp"

#include <cassert>

#include "voronoi/supply.hpp"

namespace landgrab::voronoi {

void OwnSupply::survey(const Bitboard& cover, std::span<const Cell> units, Cell home, int size,
                       const Valuation& valuation) {
  cover_ = &cover;
  valuation_ = &valuation;
  units_ = units;
  home_ = home;
  size_ = size;
  any_cut_off_ = find_cut_off(cover, home, size, cut_off_);
  islands_.clear();
}

OwnSupply::Relief OwnSupply::relief(const Claim& claim) {
  assert(cover_ != nullptr && claim.end() <= size_);
  if (claim.stretches.empty()) return {};
  bool supplied = claim.has(home_);
  Relief relief{1};
  ++query_;
  const int first = std::max(claim.first - 1, 0);
  const int end = std::min(claim.end() + 1, size_);
  Row before = 0;
  Row here = claim.row(first);
  for (int x = first; x < end && (any_cut_off_ || !supplied); ++x) {
    const Row after = claim.row(x + 1);
    const Row touched = widened(before | here | after) & cover_->rows[x];
    Row stranded = touched & cut_off_.rows[x];
    supplied = supplied || touched != stranded;
    while (stranded != 0) {
      Island& island = island_at({x, first_cell(stranded)});
      stranded &= ~island.cells.rows[x];
      if (island.counted == query_) continue;
      island.counted = query_;
      relief.units += island.relief.units;
      relief.cells += island.relief.cells;
    }
    before = here;
    here = after;
  }
  return supplied ? relief : Relief{};
}

OwnSupply::Island& OwnSupply::island_at(Cell cell) {
  for (Island& island : islands_) {
    if (island.cells.has(cell)) return island;
  }
  Island& island = islands_.emplace_back();
  auto& rows = island.cells.rows;
  rows[cell.x] = runs_touching(cut_off_.rows[cell.x], Row{1} << cell.y);
  // A bit for each row that has grown, and whose neighbours may follow.
  for (Row pending = Row{1} << cell.x; pending != 0;) {
    const int x = first_cell(pending);
    pending &= pending - 1;
    for (const int next : {x - 1, x + 1}) {
      if (next < 0 || next >= size_) continue;
      const Row runs = runs_touching(cut_off_.rows[next] & ~rows[next], widened(rows[x]));
      rows[next] |= runs;
      if (runs != 0) pending |= Row{1} << next;
    }
  }
  for (int x = 0; x < size_; ++x) island.relief.cells += valuation_->of(x, rows[x]);
  for (const Cell unit : units_) island.relief.units += island.cells.has(unit) ? 1 : 0;
  return island;
}

}  // namespace landgrab::voronoi
