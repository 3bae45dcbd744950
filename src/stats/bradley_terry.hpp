#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "stats/means.hpp"

namespace landgrab {

/// The outcome between two different players, who are numbered from 0.
struct Duel {
  /// Duels of one block share their luck, so they are not independent.
  std::int64_t block = 0;
  int first = 0;
  int second = 0;
  /// What `first` scored: 1, 0.5 or 0.
  double points = 0;
};

/// Calls its argument for every duel, with those of a block together. It is called twice.
using DuelSource = std::function<void(const std::function<void(const Duel&)>&)>;

/// Bradley-Terry ratings on the Elo scale, with a mean of 0.
///
/// Each player also gets one imagined draw, shared among the others, which keeps the rating of an
/// unbeaten player finite. The variance is the sandwich estimate over blocks, or the model's own
/// variance if that is larger, because the sandwich estimate is zero until there is an upset.
std::vector<Estimate> bradley_terry_ratings(int players, const DuelSource& duels);

}  // namespace landgrab
