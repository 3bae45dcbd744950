#pragma once

#include "bots/voronoi/champion/enemy_forecast.hpp"
#include "bots/voronoi/champion/valuation.hpp"

namespace landgrab::voronoi {

/// One enemy's supply with one unit of ours off the board, and what that unit could cut from it.
class EnemySupply {
 public:
  /// `denied` is the cells that our other units keep from it. The arguments must outlive the
  /// questions.
  void survey(int seat, const Rules& rules, const EnemyForecast& forecast, const Bitboard& denied,
              const Valuation& valuation);

  /// The worth of all that it loses to one more unit, on `cell` and with that claim.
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
  /// Most claims touch only one enemy, so this is worked out on demand.
  bool knows_supply_ = false;
  Bitboard supplied_{};
};

}  // namespace landgrab::voronoi
