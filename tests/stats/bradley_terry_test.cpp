#include "stats/bradley_terry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

std::vector<Estimate> ratings_from(int players, const std::vector<Duel>& duels) {
  return bradley_terry_ratings(players,
                               [&](const auto& visit) { std::ranges::for_each(duels, visit); });
}

TEST(BradleyTerry, StaysFiniteAfterACleanSweep) {
  std::vector<Duel> duels(50, {0, 0, 1, 1});
  for (int block = 0; Duel & duel : duels) duel.block = block++;
  const std::vector<Estimate> ratings = ratings_from(2, duels);
  // With the imagined draw, the odds are 50.5 to 0.5.
  EXPECT_NEAR(ratings[0].mean - ratings[1].mean, 400 * std::log10(101), 1e-6);
  EXPECT_GT(ratings[0].low, 0);
  EXPECT_LT(ratings[0].high, 1000);
}

TEST(BradleyTerry, IntervalsHoldTheTrueStrengthNineteenTimesInTwenty) {
  // Gumbel noise on a strength gives Plackett-Luce finishes. A block repeats its luck four times.
  constexpr std::array<double, 4> strengths{0.6, 0.1, -0.2, -0.5};
  Random random(5);
  int held = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Duel> duels;
    for (int block = 0; block < 60; ++block) {
      std::array<double, 4> scores = strengths;
      for (double& score : scores) score -= std::log(-std::log(random.uniform(1e-12, 1)));
      for (int first = 0; first < 4; ++first) {
        for (int second = 0; second < first; ++second) {
          const double points = scores[first] > scores[second] ? 1 : 0;
          duels.insert(duels.end(), 4, {block, first, second, points});
        }
      }
    }
    for (int player = 0; const Estimate& rating : ratings_from(4, duels)) {
      const double truth = strengths[player++] * 400 / std::numbers::ln10;
      held += rating.low < truth && truth < rating.high ? 1 : 0;
    }
  }
  EXPECT_NEAR(held / 800.0, 0.95, 0.025);
}

}  // namespace
}  // namespace landgrab
