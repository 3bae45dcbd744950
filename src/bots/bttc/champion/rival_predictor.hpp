#pragma once

#include <array>
#include <functional>

#include "bots/bttc/champion/opponent_model.hpp"
#include "bots/bttc/round_history.hpp"

namespace landgrab::bttc {

/// Guesses one rival's path eight times, by planning for it with eight sets of weights. Each guess
/// starts from the previous round's, so a guess that the rival's steps confirm is kept. After a
/// BACK, six of the guesses are the rival's earlier steps, for as long as it repeats them.
class RivalPredictor {
 public:
  /// Call once a round, after `history` has observed it. Each guess rates `routes` routes. With
  /// `learns`, weights that predict badly are replaced.
  void update(int seat, const RoundHistory& history, int routes, bool learns, Random& random,
              const std::function<bool()>& out_of_time);

  const Path& path(int guess) const { return paths_[guess]; }
  const Forecast& forecast() const { return forecast_; }

 private:
  OpponentModel model_;
  std::array<Route, Forecast::guess_count> routes_;
  std::array<Path, Forecast::guess_count> paths_;
  Forecast forecast_;
};

}  // namespace landgrab::bttc
