#pragma once

#include <span>
#include <vector>

#include "bots/voronoi/common/claim.hpp"
#include "bots/voronoi/common/valuation.hpp"

namespace landgrab::voronoi {

/// Our supply while one of our units is off the board. It tells which islands (pieces of our
/// territory with no path home) that unit would reconnect from a given cell.
class OwnSupply {
 public:
  /// What one more claim brings into supply.
  struct Relief {
    /// The number of units, with the new one. It is 0 if the new one is cut off.
    int units = 0;
    /// The worth of the islands' cells.
    double cells = 0;
  };

  /// `cover` is the union of the claims of `units`. All arguments must outlive the queries.
  void survey(const Bitboard& cover, std::span<const Cell> units, Cell home, int size,
              const Valuation& valuation);

  Relief relief(const Claim& claim);

  bool supplies(Cell cell) const { return cover_->has(cell) && !cut_off_.has(cell); }

 private:
  struct Island {
    Bitboard cells{};
    Relief relief;
    /// The last query in which it was counted.
    int counted = 0;
  };

  Island& island_at(Cell cell);

  const Bitboard* cover_ = nullptr;
  const Valuation* valuation_ = nullptr;
  std::span<const Cell> units_;
  Cell home_;
  int size_ = 0;
  bool any_cut_off_ = false;
  Bitboard cut_off_{};
  std::vector<Island> islands_;
  int query_ = 0;
};

}  // namespace landgrab::voronoi
