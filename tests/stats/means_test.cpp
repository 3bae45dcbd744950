#include "stats/means.hpp"

#include <array>
#include <cmath>
#include <span>

#include "support/checks.hpp"
#include "support/simulated_trials.hpp"

namespace landgrab {
namespace {

Estimate estimate_mean(std::span<const BlockSums> strata) {
  StratifiedMean mean;
  for (const BlockSums& stratum : strata) mean.add(stratum);
  return mean.estimate();
}

TEST(Means, GiveStudentsIntervalForHisOwnSleepData) {
  // Student (1908), the extra hours of sleep. R's t.test gives 0.7001142 to 2.4598858.
  BlockSums sums;
  for (int block = 0; const double hours : {1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4}) {
    // Copies within a block must not narrow it.
    for (int copy = 0; copy < 3; ++copy) sums.add(block, hours);
    ++block;
  }
  const Estimate estimate = estimate_mean({&sums, 1});
  EXPECT_NEAR(estimate.low, 0.7001142, 1e-6);
  EXPECT_NEAR(estimate.high, 2.4598858, 1e-6);
}

TEST(Means, TakeNoDifferenceBetweenVariantsForNoise) {
  std::array<BlockSums, 2> strata;
  for (int block = 0; block < 100'000; ++block) {
    strata[block % 2].add(block, block % 2 == 0 ? 125'000 : 5'000'001);
  }
  const Estimate estimate = estimate_mean(strata);
  EXPECT_NEAR(estimate.low, 2'562'500.5, 1e-3);
  EXPECT_NEAR(estimate.high, 2'562'500.5, 1e-3);
}

TEST(Means, StayNarrowAndTrueWhileVariantsHaveASingleBlock) {
  // The class's grid, whose scores grow with the days. The mean share is 0.3 in every variant.
  constexpr std::array<double, 5> days{50, 100, 500, 1000, 2000};
  Random random(8);
  for (const int blocks : {25, 30, 45, 49}) {
    int held = 0;
    double widths = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      StratifiedMean mean;
      double truth = 0;
      for (int variant = 0; variant < 25; ++variant) {
        const double scale = days[variant / 5];
        BlockSums sums;
        for (int block = variant; block < blocks; block += 25) {
          sums.add(block, scale * (0.3 + 0.02 * simulated::normal(random)));
          truth += scale * 0.3 / blocks;
        }
        mean.add(sums, scale);
      }
      const Estimate estimate = mean.estimate();
      held += estimate.low < truth && truth < estimate.high ? 1 : 0;
      widths += (estimate.high - estimate.low) / truth / 1000;
    }
    EXPECT_GE(held, 930) << blocks;
    // With the spread of the days taken for noise, it would be over 0.6.
    EXPECT_LT(widths, 0.12) << blocks;
  }
}

}  // namespace
}  // namespace landgrab
