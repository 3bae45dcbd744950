// Made-up differences between two bots, for the tests and for the figures in docs/comparing.md.

#pragma once

#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "stats/confidence_sequence.hpp"

namespace landgrab::simulated {

inline double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.fraction()));
  return radius * std::cos(2 * std::numbers::pi * random.fraction());
}

/// What a block's difference between equal bots may look like. Each has a mean of 0.
struct Noise {
  std::string name;
  std::function<double(Random&)> draw;
};

inline std::vector<Noise> noises() {
  const auto coin = [](Random& random) { return random.chance(0.5) ? 1.0 : -1.0; };
  return {{"normal", normal},
          {"win or lose", coin},
          {"level in 9 blocks of 10",
           [=](Random& random) { return random.chance(0.1) ? coin(random) : 0; }},
          {"heavy tails",
           [](Random& random) {
             const double size = std::exp(normal(random));
             return size * normal(random);
           }},
          {"lopsided: one bot against the mean of three", [](Random& random) {
             double sum = 0;
             for (const double weight : {3, -1, -1, -1}) {
               sum -= weight * std::log(1 - random.fraction());
             }
             return sum;
           }}};
}

struct Trials {
  /// The shares of the trials.
  double better = 0;
  double worse = 0;
  double mean_blocks = 0;
};

/// Looks after every block, and never stops for a verdict of equal.
inline Trials run_trials(const Noise& noise, double true_difference, int trials, int most_blocks) {
  Random random(1);
  Trials result;
  for (int trial = 0; trial < trials; ++trial) {
    ConfidenceSequence test;
    Verdict verdict = Verdict::undecided;
    while (verdict == Verdict::undecided && test.count() < most_blocks) {
      test.add(true_difference + noise.draw(random));
      verdict = test.verdict(0);
    }
    result.better += verdict == Verdict::better ? 1.0 / trials : 0;
    result.worse += verdict == Verdict::worse ? 1.0 / trials : 0;
    result.mean_blocks += static_cast<double>(test.count()) / trials;
  }
  return result;
}

struct Variant {
  double mean = 0;
  double deviation = 1;
};

/// Variants in which two bots are equal on the whole.
struct VariantSet {
  std::string name;
  std::vector<Variant> variants;
};

inline std::vector<VariantSet> variant_sets() {
  return {{"5 that are alike", std::vector<Variant>(5)},
          {"25 that are alike", std::vector<Variant>(25)},
          {"4 whose noise differs up to 40 times", {{0, 1}, {0, 2}, {0, 10}, {0, 40}}},
          {"3 that favour different bots", {{9, 1}, {-30, 5}, {21, 3}}}};
}

/// The share of the trials that end in better or worse, once every variant has been played.
inline double false_verdicts(const std::vector<Variant>& variants, const Noise& noise, int trials,
                             int most_blocks) {
  Random random(7);
  const auto count = static_cast<int>(variants.size());
  int different = 0;
  for (int trial = 0; trial < trials; ++trial) {
    StratifiedSequence test;
    bool is_apart = false;
    for (int block = 0; block < most_blocks && !is_apart; ++block) {
      const auto [mean, deviation] = variants[block % count];
      test.add(block % count, mean + deviation * noise.draw(random));
      is_apart =
          block + 1 >= count && verdict_of(test.estimate(), block + 1, 0) != Verdict::undecided;
    }
    different += is_apart ? 1 : 0;
  }
  return static_cast<double>(different) / trials;
}

/// What a two-sided 5% test of fixed size needs to find this many deviations 9 times in 10.
inline double fixed_size_blocks(double difference) {
  return std::ceil(std::pow((1.959964 + 1.281552) / difference, 2));
}

}  // namespace landgrab::simulated
