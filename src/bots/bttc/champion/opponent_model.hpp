#pragma once

#include <array>

#include "bots/bttc/champion/planner.hpp"

namespace landgrab::bttc {

/// The kinds of player that one rival may be, one for each guess at its path. Those that foretell
/// its steps crowd out those that do not.
class OpponentModel {
 public:
  OpponentModel();

  const RouteWeights& weights(int guess) const { return hypotheses_[guess].weights; }
  void predict(int guess, Cell step) { hypotheses_[guess].step = step; }

  /// Once a round, with the step that the rival took.
  void learn(Cell step, int round, Random& random);

 private:
  struct Hypothesis {
    RouteWeights weights;
    Cell step;
    /// Steps foretold, of which old ones count less.
    double hits = 0;
  };

  std::array<Hypothesis, Forecast::guess_count> hypotheses_;
};

}  // namespace landgrab::bttc
