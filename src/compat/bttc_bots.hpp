#pragma once

#include "bots/bttc/champion/opponent_model.hpp"

namespace landgrab::bttc {

/// OpponentModel, as it was released.
struct Portrait : OpponentModel {
  const RouteWeights& temperament(int guess) const { return weights(guess); }
  void foretell(int guess, Cell step) { predict(guess, step); }
};

}  // namespace landgrab::bttc
