#pragma once

#include "bots/voronoi/common/enemy_forecast.hpp"
#include "bots/voronoi/common/valuation.hpp"

namespace landgrab::voronoi {

/// One enemy's supply while one of our units is off the board. It tells what the enemy would lose
/// if that unit were put on a given cell.
class EnemySupply {
 public:
  /// `denied` is the cells that our other units take from the enemy. The arguments must outlive
  /// the calls to `loss_to`.
  void survey(int seat, const Rules& rules, const EnemyForecast& forecast, const Bitboard& denied,
              const Valuation& valuation);

  /// The value of the units and cells that the enemy loses to a unit on `cell` with that claim.
  /// It is never too high. It misses a cut if the same claim also makes a hole in the territory.
  double loss_to(Cell cell, const Claim& denied);

 private:
  void work_out_supply();
  bool splits(const Claim& denied, int first, int last) const;

  int seat_ = 0;
  Cell home_;
  int size_ = 0;
  const EnemyForecast* forecast_ = nullptr;
  const Bitboard* denied_ = nullptr;
  const Valuation* valuation_ = nullptr;
  /// Most claims touch only one enemy, so `supplied_` is computed on demand.
  bool knows_supply_ = false;
  Bitboard supplied_{};
};

}  // namespace landgrab::voronoi
