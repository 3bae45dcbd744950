#include "bots/bttc/portrait.hpp"

#include <algorithm>

namespace landgrab::bttc {
namespace {

/// A spread of ways to play, from greedy to patient and from bold to wary.
constexpr std::array<Temperament, Forecast::guess_count> first_temperaments{{
    {.overhead = 20, .hostility = 0.0, .momentum = 0.05},
    {.overhead = 10, .hostility = 0.5, .momentum = 0.10},
    {.overhead = 2, .hostility = 0.2, .momentum = 0.05},
    {.overhead = 30, .hostility = 0.8, .momentum = 0.20},
    {.overhead = 5, .hostility = 0.0, .momentum = 0.20},
    {.overhead = 20, .hostility = 0.4, .momentum = 0.00},
    {.overhead = 5, .hostility = 0.8, .momentum = 0.05},
    {.overhead = 40, .hostility = 0.2, .momentum = 0.10},
}};

Temperament varied(Temperament temperament, Random& random) {
  const double stretch = random.uniform(1, 2);
  temperament.overhead =
      std::clamp(temperament.overhead * (random.chance(0.5) ? stretch : 1 / stretch), 1.0, 100.0);
  temperament.hostility = std::clamp(temperament.hostility + random.uniform(-0.25, 0.25), 0.0, 1.0);
  temperament.momentum = std::clamp(temperament.momentum + random.uniform(-0.06, 0.06), 0.0, 0.4);
  return temperament;
}

}  // namespace

Portrait::Portrait() {
  for (int guess = 0; guess < Forecast::guess_count; ++guess) {
    likenesses_[guess].temperament = first_temperaments[guess];
  }
}

void Portrait::learn(Cell step, int round, Random& random) {
  constexpr double memory = 0.92;
  constexpr int rounds_between_changes = 5;
  for (Likeness& likeness : likenesses_) {
    likeness.hits = memory * likeness.hits + (likeness.step == step ? 1 : 0);
  }
  if (round % rounds_between_changes != 0) return;
  Likeness& worst = *std::ranges::min_element(likenesses_, {}, &Likeness::hits);
  const Likeness& best = *std::ranges::max_element(likenesses_, {}, &Likeness::hits);
  if (best.hits - worst.hits <= 1) return;
  worst.temperament = varied(best.temperament, random);
  worst.hits = (best.hits + worst.hits) / 2;
}

}  // namespace landgrab::bttc
