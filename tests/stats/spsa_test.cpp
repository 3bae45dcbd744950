#include "stats/spsa.hpp"

#include "support/checks.hpp"
#include "support/simulated_trials.hpp"

namespace landgrab {
namespace {

/// The default search of 2000 games, with noise of this deviation on each.
template <class Function>
Spsa::Point climb(const std::vector<Dimension>& dimensions, Function function, double noise,
                  Seed seed) {
  Spsa search(dimensions, seed);
  Random random(~seed);
  for (int step = 0; step < 125; ++step) {
    std::vector<double> differences;
    for (const Spsa::Probe& probe : search.ask(8)) {
      differences.push_back(function(probe.plus) - function(probe.minus) +
                            noise * std::numbers::sqrt2 * simulated::normal(random));
    }
    search.tell(differences);
  }
  return search.best();
}

TEST(Spsa, FindsEachPlantedWholeNumberBesideTwoRealsUnderNoise) {
  for (int planted = 0; planted <= 5; ++planted) {
    const auto hill = [&](const Spsa::Point& at) {
      return -std::pow((at[0] - planted) / 5, 2) - std::pow(at[1] - 0.8, 2) -
             std::pow((at[2] + 300) / 2000, 2);
    };
    for (Seed seed = 0; seed < 10; ++seed) {
      // The noise is more than twice what a miss by one costs.
      const auto best = climb({{0, 5, 2, true}, {0, 1, 0}, {-1000, 1000, 900}}, hill, 0.1, seed);
      EXPECT_EQ(best[0], planted);
      EXPECT_NEAR(best[1], 0.8, 0.08);
      EXPECT_NEAR(best[2], -300, 160);
    }
  }
}

TEST(Spsa, NeedsNoGainForTheScaleOfTheScores) {
  const auto peak = [](double scale) {
    const auto hill = [=](const Spsa::Point& at) { return -scale * std::abs(at[0] - 0.3); };
    return climb({{0, 1, 1}}, hill, scale / 10, 1)[0];
  };
  EXPECT_NEAR(peak(1e-6), 0.3, 0.03);
  EXPECT_NEAR(peak(1e7), peak(1e-6), 1e-9);
}

TEST(Spsa, StaysWhereItIsOnAPlain) {
  const auto plain = [](const Spsa::Point& /*at*/) { return 7.0; };
  EXPECT_THAT(climb({{0, 1, 0.25}, {0, 5, 4, true}}, plain, 0, 1), testing::ElementsAre(0.25, 4));
}

}  // namespace
}  // namespace landgrab
