#include "bots/voronoi/grandmaster/reply_search.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "bots/voronoi/grandmaster/grandmaster.hpp"
#include "bots/voronoi/skirmish.hpp"

namespace landgrab::voronoi {
namespace {

TEST(ReplySearch, PricesACellByTheShareOfRepliesThatCutItOff) {
  // Two enemies stand either side of the way from home to our second unit.
  const Armies armies{{{{1, 4.5, 4.5}, {2, 12.5, 12.5}}, {}, {{1, 4.5, 13.5}, {2, 13.5, 4.5}}, {}}};
  const State state(quiet_spell, 200, armies);
  MovePredictor predictor(true);
  predictor.observe(state, 0);
  PolicyNetwork network(grandmaster_network());
  network.observe(state);
  const auto valuation = std::make_unique<Valuation>();
  valuation->unit = 100;

  ReplySearch replies(1);
  replies.guess(0, predictor, network, 9);
  EXPECT_EQ(replies.gain(1, {25, 3}), 0);
  const std::vector<Point> places{{4.5, 4.5}, {12.5, 12.5}};
  replies.begin(state, *valuation, places);
  EXPECT_EQ(replies.gain(1, {5, 5}), 0);
  EXPECT_DOUBLE_EQ(replies.gain(1, {25, 3}), -1.5 * 100 * 9 / 10);
}

TEST(PolicyNetwork, ThinsALargeArmyAndStillAnswersForEveryUnit) {
  Armies armies;
  for (int unit = 0; unit < 1000; ++unit)
    armies[0].push_back({unit + 1, unit % 50 + 0.5, std::floor(unit / 50.0) + 0.5});
  armies[1].push_back({1, 25.5, 22.5});
  PolicyNetwork network(grandmaster_network());
  network.observe(State({.days = 1000, .spawn = 1000, .size = 50}, 200, armies));
  EXPECT_LE(network.kept(0).size(), 200);
  EXPECT_NEAR(network.enemy_range(0, 975), 3, 1e-3);
  for (const int unit : {0, 333, 975}) {
    const Policy policy = network.policy(0, unit, {1, 1, 1});
    EXPECT_NEAR(std::accumulate(policy.begin(), policy.end(), 0.0), 1, 1e-4);
  }
}

}  // namespace
}  // namespace landgrab::voronoi
