#include <cmath>
#include <numbers>

#include "arena/report/rating.hpp"
#include "stats/means.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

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

GameSource source_of(const std::vector<GameRow>& games) {
  return [&games](const auto& visit) { std::ranges::for_each(games, visit); };
}

TEST(Rating, StaysFiniteAfterACleanSweep) {
  std::vector games(50, GameRow{{0, 0, 0, 0, {0, 1}}, 2, 0, 0, false, {9, 1}});
  for (int block = 0; GameRow & game : games) game.block = block++;
  const std::vector<Estimate> ratings = rate(2, source_of(games));
  // With the imagined draw, the odds are 50.5 to 0.5.
  EXPECT_NEAR(ratings[0].mean - ratings[1].mean, 400 * std::log10(101), 1e-6);
  EXPECT_GT(ratings[0].low, 0);
  EXPECT_LT(ratings[0].high, 1000);
}

TEST(Rating, IntervalsHoldTheTrueStrengthNineteenTimesInTwenty) {
  // Gumbel noise on a strength gives Plackett-Luce finishes. Each block repeats its luck four
  // times.
  constexpr PerSeat<double> strengths{0.6, 0.1, -0.2, -0.5};
  Random random(5);
  int held = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<GameRow> games;
    for (int block = 0; block < 60; ++block) {
      GameRow game{{0, block, 0, 0, {0, 1, 2, 3}}, 4};
      for (int seat = 0; seat < 4; ++seat) {
        const double luck = -std::log(-std::log(random.uniform(1e-12, 1)));
        game.scores[seat] = std::llround(1e6 * (strengths[seat] + luck));
      }
      games.insert(games.end(), 4, game);
    }
    for (int seat = 0; const Estimate& rating : rate(4, source_of(games))) {
      const double truth = strengths[seat++] * 400 / std::numbers::ln10;
      held += rating.low < truth && truth < rating.high ? 1 : 0;
    }
  }
  EXPECT_NEAR(held / 800.0, 0.95, 0.025);
}

}  // namespace
}  // namespace landgrab
