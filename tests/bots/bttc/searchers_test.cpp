// minimax, rectangle and champion.

#include <gtest/gtest.h>

#include "bots/bttc/ascii_board.hpp"
#include "bots/bttc/champion/champion.hpp"
#include "bots/bttc/champion/endgame.hpp"
#include "bots/bttc/minimax.hpp"
#include "bots/bttc/rectangle.hpp"
#include "bots/bttc/rectangle_scan.hpp"
#include "bots/bttc/round_history.hpp"
#include "catalog/catalog.hpp"

namespace landgrab::bttc {
namespace {

/// The rival closes its box in three steps, and we can be inside in two.
const std::vector<std::string> rival_about_to_fill{
    "..............",  //
    ".111111111....",  //
    ".1.......1....",  //
    ".1.......1A...",  //
    ".1.......1....",  //
    ".1111B...1....",
};

TEST(Searchers, SpoilARivalsFillInADuel) {
  const State state = board_of(2, rival_about_to_fill, '0');
  EXPECT_EQ(Trial(minimax_bot(), "", state).walk(2), "WW");
  EXPECT_EQ(Trial(rectangle_bot(), "", state).walk(2), "WW");
  EXPECT_EQ(Trial(champion_bot(), "", state).walk(2), "WW");
  EXPECT_NE(Trial(rectangle_bot(), "raid=0", state).walk(2), "WW");
}

TEST(Searchers, CloseARegionOfAnyShape) {
  const State state = board_of(2,
                               {"00000000",  //
                                "0......0",  //
                                "0..00000",  //
                                "0..0....",  //
                                "0..A...."},
                               '1');
  for (const auto& recipe : {rectangle_bot(), champion_bot()}) {
    Trial trial(recipe, "", state);
    trial.walk(2);
    EXPECT_EQ(trial.state.owner({6, 1}), 0) << recipe.info.name;
  }
}

TEST(Minimax, SearchesDeeperWithMoreNodes) {
  const State state = board_of(2, {"", "...A", "", "........B"});
  Minimax shallow(0.1, 100);
  Minimax deep(0.1, 20'000);
  shallow.choose(state);
  deep.choose(state);
  EXPECT_GT(deep.depth(), shallow.depth() + 1);
}

TEST(RectangleScan, FinishesAnOutlineAndAvoidsEnemyCells) {
  const State state = board_of(2,
                               {"0000A..1",  //
                                "0......1",  //
                                "0......1",  //
                                "00000001"},
                               '1');
  const Closure best = best_rectangle(state, 0, {.overhead = 50});
  EXPECT_EQ(best.path, (Path{{5, 0}, {6, 0}, {6, 1}, {6, 2}}));
  EXPECT_EQ(best.gain, 14);
  EXPECT_EQ(best.inside.count(), 10);
  EXPECT_EQ(best_rectangle(state, 0, {.overhead = 50, .enough = 8}).path, (Path{{4, 1}, {4, 2}}));
}

TEST(Rectangle, GoesBackWhenALargeClosureIsSpoilt) {
  Trial trial(rectangle_bot(), "overhead_3=100,back_loss=20", board_of(3, {"", ".A"}));
  trial.walk(max_rewind);
  ASSERT_EQ(trial.state.players[0].score, 1 + max_rewind);
  EXPECT_FALSE(trial.ask().goes_back);
  ++trial.state.round;
  (trial.state.owned[0].grown() & trial.state.neutral).for_each([&](Cell cell) {
    trial.give(1, cell);
  });
  for (int index = 0; index < area; index += 3) {
    const Cell cell{index % width, index / width};
    if (trial.state.neutral.has(cell)) trial.give(1, cell);
  }
  EXPECT_EQ(trial.ask(), Order::back(max_rewind));
}

TEST(RoundHistory, RemembersUndoneStepsWhileTheyAreRepeated) {
  std::vector<State> states{board_of(2, {"A", "", "B"})};
  RoundHistory history;
  for (int round = 0; round < 5; ++round) {
    history.observe(states.back());
    states.push_back(states.back());
    states.back().step({{{9, 0}, {9, 2}}});
  }
  history.observe(states[1]);
  EXPECT_TRUE(history.just_rewound());
  EXPECT_EQ(history.length(), 1);
  EXPECT_EQ(history.undone_steps(1), (Path{{2, 2}, {3, 2}, {4, 2}}));
  states[1].step({{{1, 1}, {9, 2}}});
  history.observe(states[1]);
  EXPECT_EQ(history.undone_steps(0), Path{});
  EXPECT_EQ(history.undone_steps(1), (Path{{3, 2}, {4, 2}}));
}

TEST(Endgame, TakesTheContestedCellBeforeTheSafeOne) {
  const State state = board_of(2, {".A00.000B"}, '0');
  EXPECT_EQ(solve_race(state, 1000), (Cell{4, 0}));
  EXPECT_EQ(solve_race(state, 1), std::nullopt);
}

TEST(Champion, GoesBackToSpoilAFillThatItMissed) {
  for (const bool may_go_back : {true, false}) {
    // Its own steps are overruled, so that it walks away while the rival closes.
    Trial trial(
        champion_bot(), may_go_back ? "back_gain_2=10,spite_2=0.5" : "back_gain_2=100000",
        board_of(2, {"", ".1111111111111", ".1...........1", ".1...........1", ".1...........1A",
                     ".1...........1", ".1...........1", ".1...........1", ".111111111B..1"}));
    for (int round = 0; round < 2; ++round) {
      trial.ask();
      trial.state.step({{{20, 4}, {13, 8}}});
    }
    ASSERT_GT(trial.state.players[1].score, 100);
    EXPECT_EQ(trial.ask().goes_back, may_go_back);
  }
}

TEST(Champion, StopsItsSearchByTheClockWhateverItsBudget) {
  // In full, a round's search would take seconds.
  const AnyGame& game = game_named("bttc");
  const Fixture fixture{game.options().set("turn-ms", "1000").set("first-turn-ms", "1000"),
                        1,
                        {"champion:budget=1000000,stop_ms=1,endgame=0", "nearest"}};
  EXPECT_EQ(game.play(fixture, {}).players[0].status, Status::ok);
}

TEST(Champion, SaysWhenTheClockCutsItsSearchShort) {
  for (const bool hurried : {true, false}) {
    Trial trial(champion_bot(), hurried ? "budget=1000000,stop_ms=1" : "budget=1000",
                board_of(2, {"A"}));
    trial.ask();
    EXPECT_EQ(trial.notes.search_cut_short, hurried);
  }
}

TEST(Champion, IsNeverEliminatedAndBeatsTheSimpleBotsFromAnyStart) {
  const AnyGame& game = game_named("bttc");
  for (const char* start : {"symmetric", "random", "same"}) {
    Fixture fixture{game.options().set("start", start).set("turn-ms", "10000"),
                    1,
                    {"champion:budget=300,stop_ms=1000000"}};
    for (const char* rival : {"nearest", "random:back=0.05", "idle"}) {
      fixture.bots.emplace_back(rival);
      const PlayerResult champion = game.play(fixture, {}).players[0];
      EXPECT_EQ(champion.status, Status::ok) << start;
      EXPECT_EQ(champion.rank, 1) << start << ' ' << rival;
    }
  }
}

}  // namespace
}  // namespace landgrab::bttc
