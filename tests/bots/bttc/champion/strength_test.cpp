// Each bound lies between the champion's result and that of a champion with one part disabled.

#include <gtest/gtest.h>

#include "bots/bttc/champion/planner.hpp"
#include "bots/bttc/mean_lead.hpp"

namespace landgrab::bttc {
namespace {

TEST(ChampionStrength, ItsSearchFindsALargeLoopOnAnEmptyBoard) {
  const State state = State::opening(std::array<Cell, 2>{{{12, 7}, {34, 19}}});
  const RouteWeights weights{.overhead = 0.001, .pace = 0};
  const Planner planner(state, 0, weights, {});
  Random random(1);
  double total = 0;
  for (int search = 0; search < 20; ++search) {
    total += planner.search({}, 600, random, [] { return false; }).rating.score;
  }
  EXPECT_GT(total / 20, 4.6);
}

TEST(ChampionStrength, ItOutscoresElbowInDuels) {
  EXPECT_GT(mean_lead("champion:budget=200,stop_ms=1000000", "elbow:duel=0", 2, 6), 110);
}

TEST(ChampionStrength, ItOutscoresElbowWithFourPlayers) {
  EXPECT_GT(mean_lead("champion:budget=200,stop_ms=1000000", "elbow", 4, 16), 35);
}

}  // namespace
}  // namespace landgrab::bttc
