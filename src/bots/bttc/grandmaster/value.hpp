// A learned estimate of each player's chance of finishing first. It scores a rollout that was
// stopped before the end of the game.

#pragma once

#include <array>

#include "bttc/rollout.hpp"

namespace landgrab::bttc {

/// A softmax regression. Each player's final score is predicted as the present score plus a
/// weighted sum of features, and the softmax of these predictions gives the chances.
struct ValueModel {
  /// The neutral cells that the player reaches first; how many of those touch its own cells; how
  /// many touch a rival's; and the expected fill of its unfinished loop.
  using Features = std::array<float, 4>;

  /// The weights that self-play found for 2, 3 or 4 players.
  static const ValueModel& trained(int players);

  static PerSeat<Features> features_of(const Rollout& rollout);

  PerSeat<float> predict_scores(const State& state, const PerSeat<Features>& features) const;

  /// The softmax's temperature, in cells: the uncertainty that `open` neutral cells leave.
  float temperature(int open) const;

  Features weights{};
  /// The temperature is 1 + spread * sqrt(open) + drift * open.
  float spread = 0.5F;
  float drift = 0.01F;
};

/// The softmax of the first `seats` scores.
PerSeat<float> win_chances(const PerSeat<float>& scores, int seats, float temperature);

}  // namespace landgrab::bttc
