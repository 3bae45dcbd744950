#include "stats/confidence_sequence.hpp"

#include "support/checks.hpp"
#include "support/simulated_trials.hpp"

namespace landgrab {
namespace {

TEST(ConfidenceSequence, CallsEqualBotsDifferentAtMostOneTimeInTwenty) {
  for (const simulated::Noise& noise : simulated::noises()) {
    const simulated::Trials trials = simulated::run_trials(noise, 0, 2000, 1000);
    EXPECT_LE(trials.better + trials.worse, 0.05) << noise.name;
  }
}

TEST(ConfidenceSequence, FindsAClearDifferenceInAFractionOfAFixedTestsBlocks) {
  const simulated::Trials trials = simulated::run_trials(simulated::noises()[0], -0.4, 500, 5000);
  EXPECT_GT(trials.worse, 0.99);
  EXPECT_LT(trials.mean_blocks, simulated::fixed_size_blocks(0.1) / 10);
}

TEST(ConfidenceSequence, EndsWhereTheMixturesLikelihoodRatioIsTwentyFive) {
  // The ratio by brute force, from its definition: normal likelihoods, averaged over a normal prior
  // on mean / deviation, and over the scale-free prior on the deviation.
  const std::vector<double> differences{3, -1, 4, 1, -5, 9, 2, 6, -5, 3, 5, 8};
  ConfidenceSequence test;
  for (const double difference : differences) test.add(difference);
  for (const double end : {test.estimate().low, test.estimate().high}) {
    const auto likelihood = [&](double effect) {
      double sum = 0;
      for (int step = -100; step < 600; ++step) {
        const double deviation = std::exp(step / 100.0);
        double squares = std::pow(9 / deviation, 2);  // The imagined one.
        for (const double value : differences) {
          squares += std::pow((value - end) / deviation - effect, 2);
        }
        sum += std::exp(-squares / 2) / std::pow(deviation, differences.size());
      }
      return sum;
    };
    double mixture = 0;
    for (int step = -100; step <= 100; ++step) {
      const double effect = step / 25.0;
      mixture += likelihood(effect) * std::exp(-2 * effect * effect) / 25;
    }
    EXPECT_NEAR(mixture * std::sqrt(2 / std::numbers::pi) / likelihood(0), 25, 1e-3);
  }
}

TEST(ConfidenceSequence, EndsWithFiniteNumbersWhenEveryBlockIsAlike) {
  for (const auto& [difference, verdict] :
       {std::pair{1.0, Verdict::better}, {-1e9, Verdict::worse}, {0.0, Verdict::equal}}) {
    ConfidenceSequence test(1);
    while (test.verdict(0.1) == Verdict::undecided && test.count() < 100) test.add(difference);
    const Estimate estimate = test.estimate();
    EXPECT_EQ(test.verdict(0.1), verdict);
    EXPECT_GE(test.count(), 9);
    EXPECT_TRUE(std::isfinite(estimate.high - estimate.low));
    EXPECT_TRUE(estimate.low < difference && difference < estimate.high);
  }
}

TEST(StratifiedSequence, CallsEqualBotsDifferentAtMostOneTimeInTwenty) {
  for (const auto& [name, variants] : simulated::variant_sets()) {
    // Blocks that are won or lost outright are the hardest case.
    EXPECT_LE(simulated::false_verdicts(variants, simulated::noises()[1], 1000, 200), 0.05) << name;
  }
}

TEST(StratifiedSequence, TakesNoSpreadBetweenStrataForNoise) {
  Random random(4);
  StratifiedSequence test;
  for (int block = 0; block < 101; ++block) {
    test.add(block % 2, (block % 2 == 0 ? 1000 : -900) + 10 * simulated::normal(random));
  }
  EXPECT_NEAR(test.estimate().mean, 50, 3);
  EXPECT_GT(test.estimate().low, 0);
  EXPECT_LT(test.pooled().estimate().low, -200);
}

}  // namespace
}  // namespace landgrab
