#include "bots/bttc/grandmaster/grandmaster.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "bots/bttc/ascii_board.hpp"
#include "bots/bttc/grandmaster/search.hpp"
#include "bttc/rollout.hpp"
#include "bttc/start.hpp"
#include "catalog/catalog.hpp"

namespace landgrab::bttc {
namespace {

const std::function<bool()> never_out_of_time = [] { return false; };

/// Seat 0 surrounds 66 cells with two steps east. If it delays, the rival can spoil that.
State about_to_close() {
  return board_of(2, {"",                    //
                      ".0000000000000",      //
                      ".0...........0",      //
                      ".0...........0",      //
                      ".0...........0...B",  //
                      ".0...........0",      //
                      ".0...........0",      //
                      ".0...........0",      //
                      ".000000000A..0"});
}

TEST(GrandmasterSearch, KeepsToItsBudgetAndStopsWhenAsked) {
  Random random(5);
  int most = 0;
  for (int start = 0; start < 20; ++start) {
    const State state = State::opening(draw_starts(StartMode::random, 2, random));
    Search search(*grandmaster_network(), state, {}, 1);
    search.run(300, never_out_of_time);
    most = std::max(most, search.evaluations());

    Search hurried(*grandmaster_network(), state, {}, 1);
    EXPECT_LT(hurried.run(300, [] { return true; }), stay);
    EXPECT_EQ(hurried.evaluations(), 0);
  }
  EXPECT_GE(most, 300);
  EXPECT_LT(most, 400);
}

TEST(GrandmasterNetwork, PredictsTheWinnerBetterThanChance) {
  Random random(77);
  constexpr int games = 200;
  double log_chance = 0;
  for (Seed seed = 0; seed < games; ++seed) {
    Rollout game(State::opening(draw_starts(StartMode::symmetric, 4, random)), seed);
    game.play(80);
    const Board board(game.state());
    game.play();
    const auto& players = game.state().players;
    const auto winner = std::ranges::max_element(players, {}, &Player::score) - players.begin();
    log_chance +=
        std::log(Evaluator(*grandmaster_network(), board)(static_cast<int>(winner)).chance) / games;
  }
  EXPECT_GT(log_chance, std::log(0.33));
}

TEST(Grandmaster, ClosesALoopAndDrawsItsPlan) {
  Trial trial(grandmaster_bot(), "budget=200", about_to_close());
  EXPECT_EQ(trial.walk(2), "EE");
  EXPECT_FALSE(trial.notes.drawings().empty());
  EXPECT_FALSE(trial.notes.search_cut_short);
}

/// The rival walks east to close a loop around 286 cells in eight steps. Seat 0 is two steps from
/// them.
State about_to_be_outscored() {
  std::vector<std::string> rows(16, ".1......................1");
  rows[0] = "";
  rows[1] = ".111111111111111111111111";
  rows[8] += "A";
  rows[15] = ".11111111111111B........1";
  return board_of(2, rows);
}

TEST(GrandmasterSearch, CountsAKnownFillThatItCannotReach) {
  State state = about_to_be_outscored();
  state.players[0].pawn = {34, 19};
  PerSeat<Path> fills;
  PerSeat<Path> turns_away;
  for (int step = 1; step <= 8; ++step) {
    fills[1].push_back({15 + step, 15});
    turns_away[1].push_back({15 - step, 15});
  }
  const double after_fill =
      Search(*grandmaster_network(), state, fills, 1).prospect(200, never_out_of_time);
  EXPECT_LT(after_fill, 0.05);
  EXPECT_GT(Search(*grandmaster_network(), state, turns_away, 1).prospect(200, never_out_of_time),
            2 * after_fill);
}

TEST(Grandmaster, GoesBackAfterARivalsDecisiveFillAndSpoilsIt) {
  for (const bool may_go_back : {true, false}) {
    Trial trial(grandmaster_bot(), may_go_back ? "budget=500" : "budget=16,back=0",
                about_to_be_outscored());
    std::vector<State> past;
    bool went_back = false;
    for (int turn = 0; turn < 20; ++turn) {
      const Order order = trial.ask();
      past.push_back(trial.state);
      if (order.goes_back) {
        went_back = true;
        trial.state = past[past.size() - 1 - order.rounds];
        trial.state.players[0].can_go_back = false;
      } else {
        // Until it goes BACK, its steps are overruled.
        trial.state.step({{went_back ? order.target : Cell{34, 8}, {24, 15}}});
      }
    }
    EXPECT_EQ(went_back, may_go_back);
    EXPECT_EQ(trial.state.players[1].score < 200, may_go_back);
  }
}

TEST(Grandmaster, SaysWhenTheClockCutsItsSearchShort) {
  Trial trial(grandmaster_bot(), "budget=100000,stop_ms=1", board_of(4, {"A.B.C.D"}));
  EXPECT_TRUE(on_grid(trial.ask().target));
  EXPECT_TRUE(trial.notes.search_cut_short);
}

TEST(Grandmaster, IsNeverEliminatedAndBeatsTheSimpleBotsFromAnyStart) {
  const AnyGame& game = game_named("bttc");
  for (const char* start : {"symmetric", "random", "same"}) {
    Fixture fixture{game.options().set("start", start).set("turn-ms", "10000"),
                    1,
                    {"grandmaster:budget=32,stop_ms=1000000"}};
    for (const char* rival : {"nearest", "random:back=0.05", "idle"}) {
      fixture.bots.emplace_back(rival);
      const PlayerResult grandmaster = game.play(fixture, {}).players[0];
      EXPECT_EQ(grandmaster.status, Status::ok) << start;
      EXPECT_EQ(grandmaster.rank, 1) << start << ' ' << rival;
    }
  }
}

}  // namespace
}  // namespace landgrab::bttc
