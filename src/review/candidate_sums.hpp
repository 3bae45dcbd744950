#pragma once

#include <array>
#include <vector>

#include "core/reviewer.hpp"

namespace landgrab {

/// The rollout results of one decision's candidates, all on the same seeds.
class CandidateSums {
 public:
  struct Pair {
    int played = 0;
    int better = 0;
  };

  explicit CandidateSums(const Decision& decision);

  /// Gives every candidate `count` more rollouts. `count` is even.
  void sample(int count, Seed seed);

  /// The played candidate and the other candidate with the highest means.
  Pair best_pair() const;
  /// How far that pair's means are apart. Choosing the best of noisy means makes this too high.
  double apparent_cost() const;
  /// An estimate without that bias: each half of the rollouts measures the pair that the other half
  /// chooses.
  double cross_validated_cost() const;

 private:
  Pair best_pair_in(const std::vector<double>& sums) const;

  const Decision* decision_;
  std::array<std::vector<double>, 2> halves_;
  int count_ = 0;
};

}  // namespace landgrab
