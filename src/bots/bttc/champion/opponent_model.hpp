#pragma once

#include <array>

#include "bots/bttc/champion/planner.hpp"

namespace landgrab::bttc {

/// Eight hypotheses about the weights that one rival plans with, one for each guess at its path.
/// Every few rounds, the hypothesis that predicted the fewest steps is replaced by a variation of
/// the one that predicted the most.
class OpponentModel {
 public:
  OpponentModel();

  const RouteWeights& weights(int guess) const { return hypotheses_[guess].weights; }
  /// Records the step that this hypothesis expects next.
  void predict(int guess, Cell step) { hypotheses_[guess].step = step; }

  /// Call once a round, with the step that the rival took.
  void learn(Cell step, int round, Random& random);

 private:
  struct Hypothesis {
    RouteWeights weights;
    Cell step;
    /// The number of correct predictions. Older ones count less.
    double hits = 0;
  };

  std::array<Hypothesis, Forecast::guess_count> hypotheses_;
};

}  // namespace landgrab::bttc
