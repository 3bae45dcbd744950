#include "bots/voronoi/grandmaster/endgame_search.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace landgrab::voronoi {
namespace {

/// Our one unit's target on that day of 500, against enemies that stand still.
std::optional<Point> endgame_target(int day, Point place, Point goal, const Army& enemies) {
  const State state({.days = 500, .spawn = 1000}, day,
                    {{{{1, place.x, place.y}}, {}, enemies, {}}});
  const Day yesterday;
  MovePredictor predictor(true);
  predictor.observe(state, 0);
  const UnitPlans plans{.units = {{1, place}}, .searched = {0}};
  Intents intents{{.id = 1, .goal = goal}};
  EndgameSearch(1).plan({0, state, yesterday}, predictor, plans, 200, intents);
  return intents[0].target;
}

TEST(EndgameSearch, SendsAnIdleUnitTowardsTheBorder) {
  const Point place{20.5, 20.5};
  const Point target = endgame_target(450, place, place, {{1, 80.5, 80.5}}).value_or(place);
  // The horizon is 12 days.
  EXPECT_NEAR(distance(place, target), 12, 1);
  EXPECT_GT(target.x + target.y, place.x + place.y + 14);
}

TEST(EndgameSearch, StopsShortOfAGoalWhereTheUnitWouldBeCutOff) {
  const Point place{46.5, 46.5};
  const Point goal{60.5, 60.5};
  const Point target = endgame_target(450, place, goal, {{1, 50.5, 50.5}}).value_or(goal);
  EXPECT_LT(target.length(), std::hypot(50.5, 50.5));
}

TEST(EndgameSearch, LeavesGoalsAloneWhileMuchOfTheGameIsLeft) {
  const Point place{20.5, 20.5};
  EXPECT_EQ(endgame_target(419, place, place, {{1, 80.5, 80.5}}), std::nullopt);
  EXPECT_NE(endgame_target(420, place, place, {{1, 80.5, 80.5}}), std::nullopt);
}

}  // namespace
}  // namespace landgrab::voronoi
