#include "voronoi/state.hpp"

#include <cmath>
#include <numbers>

#include "support/checks.hpp"
#include "support/slow_voronoi.hpp"
#include "voronoi/random_position.hpp"

namespace landgrab::voronoi {
namespace {

using std::numbers::pi;

Unit moved(Unit unit, Move move) {
  apply_move(unit, move, 100);
  return unit;
}

TEST(Move, IsClampedBothWays) {
  EXPECT_EQ(moved({1, 50, 50}, {30, 0}), (Unit{1, 51, 50}));
  EXPECT_EQ(moved({1, 50, 50}, {-30, 0}), (Unit{1, 49, 50}));
}

TEST(Move, ThatIsNotFiniteIsNone) {
  for (const Move move : {Move{NAN, 0}, Move{INFINITY, 0}, Move{1, NAN}, Move{1, -HUGE_VAL}}) {
    EXPECT_EQ(moved({1, 50, 50}, move), (Unit{1, 50, 50}));
  }
}

TEST(Move, StopsWhereItsRayMeetsTheWall) {
  EXPECT_EQ(moved({1, 99.5, 50}, {1, 0}), (Unit{1, 99.99999999, 50}));
  const Unit unit = moved({1, 0.25, 50}, {1, 3 * pi / 4});
  EXPECT_EQ(unit.x, 0);
  EXPECT_NEAR(unit.y, 50.25, 1e-12);
}

TEST(Move, NeverLeavesTheBoard) {
  const std::array places{0.0, 1e-300, 0.5, 99.5, 99.99999999, std::nextafter(100.0, 0.0)};
  for (const double x : places) {
    for (const double y : places) {
      for (int eighth = -8; eighth <= 8; ++eighth) {
        for (const double off : {0.0, 1e-320, -1e-320, 1e-15, -1e-15, 1e-9, -1e-9, 1e300}) {
          ASSERT_NO_THROW(check_on_board(moved({1, x, y}, {1, eighth * pi / 4 + off}), 100));
        }
      }
    }
  }
}

/// A position on a small board: a digit is that seat's unit, and '*' one each of seats 0 and 1.
State position(const std::vector<std::string>& rows, RuleSet set = RuleSet::statement) {
  Armies armies;
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      for (int seat = 0; seat < seats; ++seat) {
        if (rows[y][x] != '0' + seat && !(rows[y][x] == '*' && seat < 2)) continue;
        armies[seat].push_back({static_cast<int>(armies[seat].size()) + 1, x + 0.5, y + 0.5});
      }
    }
  }
  return {{.size = 8, .set = set}, 1, armies};
}

Day stand_still(State& state) {
  Day day;
  state.finish_day({}, day);
  return day;
}

const std::vector<std::string> raider_cut_off{
    "0.......",  //
    "........",  //
    "........",  //
    "........",  //
    "....1111",  //
    "....1...",  //
    "....1.0.",  //
    "1...1...",
};

TEST(State, LosesAUnitThatIsCutOff) {
  State state = position(raider_cut_off);
  EXPECT_THAT(stand_still(state).losses, testing::ElementsAre(Loss{0, 2, Cause::cut_off}));
}

TEST(State, ScoresBeforeLossesOrAfterThem) {
  State statement = position(raider_cut_off);
  const Day day = stand_still(statement);
  ASSERT_GT(day.cells_moved[0], day.cells_end[0]);
  EXPECT_EQ(statement.totals()[0], day.cells_moved[0]);
  State simulator = position(raider_cut_off, RuleSet::class_2022);
  stand_still(simulator);
  EXPECT_EQ(simulator.totals()[0], day.cells_end[0]);
}

TEST(State, LosesEveryoneOnASharedCell) {
  State state = position({"0", "", "", "...*", "", "", "", "1"});
  EXPECT_THAT(stand_still(state).losses, testing::ElementsAre(Loss{0, 2, Cause::disputed_cell},
                                                              Loss{1, 1, Cause::disputed_cell}));
}

TEST(State, LosesAWholeArmyWithItsHomeAndStillSpawns) {
  State state = position({".0...0", "1", "1", "1", "1", "1", "1", "1"});
  EXPECT_THAT(stand_still(state).losses,
              testing::ElementsAre(Loss{0, 1, Cause::home_lost}, Loss{0, 2, Cause::home_lost}));
  while (state.day() < 5) {
    state.begin_day();
    EXPECT_TRUE(state.armies()[0].empty());
    stand_still(state);
  }
  state.begin_day();
  EXPECT_THAT(state.armies()[0], testing::ElementsAre(Unit{2, 0.5, 0.5}));
  EXPECT_EQ(state.territory().owner({0, 0}), 0);
}

TEST(State, ADayEqualsTheSlowTwins) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Rules rules = random_rules(random);
    State state(rules, 1, random_armies(rules, random));
    PerSeat<Moves> moves;
    for (int seat = 0; seat < seats; ++seat) {
      moves[seat].resize(state.armies()[seat].size());
      for (Move& move : moves[seat]) move = {random.uniform(-2, 2), random.uniform(-7, 7)};
    }
    Day day;
    state.finish_day(moves, day);
    RC_ASSERT(day.losses == slow::losses(day.moved, rules));
    RC_ASSERT(day.survivors() == state.armies());
    RC_ASSERT(day.cells_moved == slow::to_territory(slow::owners(day.moved, rules)).cells);
    RC_ASSERT(state.territory() == slow::to_territory(slow::owners(state.armies(), rules)));
  }));
}

TEST(State, RefusesWhatIsBeyondTheLimits) {
  EXPECT_NO_THROW(State({.days = 100'000, .spawn = 5}));
  EXPECT_THAT([] { State({.days = 20'001, .spawn = 1}); }, is_refused_with("20001 units"));
  EXPECT_THAT([] { State({.spawn = 0}); }, is_refused_with("spawn"));
  EXPECT_THAT([] { State({.size = 129}); }, is_refused_with("size"));
  EXPECT_THAT([] { State({}, 1, {{{{1, 100, 5}}}}); }, is_refused_with("off the board"));
}

}  // namespace
}  // namespace landgrab::voronoi
