#pragma once

#include <span>
#include <vector>

#include "bots/voronoi/champion/claim.hpp"
#include "bots/voronoi/champion/valuation.hpp"

namespace landgrab::voronoi {

/// Our supply with one unit off the board: what hangs together with home, and the islands that
/// this unit could join to it.
class OwnSupply {
 public:
  /// What one more claim brings into supply.
  struct Relief {
    /// With the unit itself, so 0 means that it is cut off.
    int units = 0;
    /// The worth of the islands' cells.
    double cells = 0;
  };

  /// `cover` is the union of the claims of `units`. All arguments must outlive the questions.
  void survey(const Bitboard& cover, std::span<const Cell> units, Cell home, int size,
              const Valuation& valuation);

  Relief relief(const Claim& claim);

  bool supplies(Cell cell) const { return cover_->has(cell) && !cut_off_.has(cell); }

 private:
  struct Island {
    Bitboard cells{};
    Relief relief;
    /// The last question in which it was counted.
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
  int question_ = 0;
};

}  // namespace landgrab::voronoi
