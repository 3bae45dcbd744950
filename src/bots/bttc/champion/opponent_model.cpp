#include "bots/bttc/champion/opponent_model.hpp"

#include <algorithm>

namespace landgrab::bttc {
namespace {

/// A spread of ways to play, from greedy to patient and from bold to wary.
constexpr std::array<RouteWeights, Forecast::guess_count> initial_weights{{
    {.overhead = 20, .hostility = 0.0, .momentum = 0.05},
    {.overhead = 10, .hostility = 0.5, .momentum = 0.10},
    {.overhead = 2, .hostility = 0.2, .momentum = 0.05},
    {.overhead = 30, .hostility = 0.8, .momentum = 0.20},
    {.overhead = 5, .hostility = 0.0, .momentum = 0.20},
    {.overhead = 20, .hostility = 0.4, .momentum = 0.00},
    {.overhead = 5, .hostility = 0.8, .momentum = 0.05},
    {.overhead = 40, .hostility = 0.2, .momentum = 0.10},
}};

RouteWeights varied(RouteWeights weights, Random& random) {
  const double stretch = random.uniform(1, 2);
  weights.overhead =
      std::clamp(weights.overhead * (random.chance(0.5) ? stretch : 1 / stretch), 1.0, 100.0);
  weights.hostility = std::clamp(weights.hostility + random.uniform(-0.25, 0.25), 0.0, 1.0);
  weights.momentum = std::clamp(weights.momentum + random.uniform(-0.06, 0.06), 0.0, 0.4);
  return weights;
}

}  // namespace

OpponentModel::OpponentModel() {
  for (int guess = 0; guess < Forecast::guess_count; ++guess) {
    hypotheses_[guess].weights = initial_weights[guess];
  }
}

void OpponentModel::learn(Cell step, int round, Random& random) {
  constexpr double memory = 0.92;
  constexpr int rounds_between_changes = 5;
  for (Hypothesis& hypothesis : hypotheses_) {
    hypothesis.hits = memory * hypothesis.hits + (hypothesis.step == step ? 1 : 0);
  }
  if (round % rounds_between_changes != 0) return;
  const auto by_hits = [](const Hypothesis& left, const Hypothesis& right) {
    return left.hits < right.hits;
  };
  Hypothesis& worst = *std::min_element(hypotheses_.begin(), hypotheses_.end(), by_hits);
  const Hypothesis& best = *std::max_element(hypotheses_.begin(), hypotheses_.end(), by_hits);
  if (best.hits - worst.hits <= 1) return;
  worst.weights = varied(best.weights, random);
  worst.hits = (best.hits + worst.hits) / 2;
}

}  // namespace landgrab::bttc
