#include "bots/bttc/grandmaster/grandmaster.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "bots/bttc/ascii_board.hpp"
#include "bots/bttc/grandmaster/plan_race.hpp"
#include "bots/bttc/grandmaster/value.hpp"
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

TEST(PlanRace, RolloutsOverruleAWrongPrior) {
  const State state = about_to_close();
  for (const int budget : {0, 400}) {
    std::vector<Candidate> candidates{{{}, {{10, 9}, {10, 10}, {10, 11}, {10, 12}, {10, 13}}, 3, 0},
                                      {{}, {{11, 8}, {12, 8}}, 0, 0}};
    PlanRace race(state, 1, never_out_of_time);
    EXPECT_EQ(&race.run(candidates, budget), &candidates[budget == 0 ? 0 : 1]);
    EXPECT_EQ(race.rollouts_played(), budget);
  }
}

TEST(PlanRace, SpendsNothingWhenThePlansAgreeOnTheStep) {
  const State state = about_to_close();
  std::vector<Candidate> candidates{{{}, {{11, 8}}, 0, 0}, {{}, {{11, 8}, {12, 8}}, 1, 0}};
  PlanRace race(state, 1, never_out_of_time);
  EXPECT_EQ(&race.run(candidates, 100), &candidates[1]);
  EXPECT_EQ(race.rollouts_played(), 0);
}

TEST(ValueModel, PredictsTheWinnerBetterThanTheScoresAlone) {
  const ValueModel& model = ValueModel::trained(4);
  Random random(77);
  double with_features = 0;
  double without = 0;
  for (Seed seed = 0; seed < 600; ++seed) {
    Rollout game(State::opening(draw_starts(StartMode::symmetric, 4, random)), seed);
    game.play(40);
    const float temperature = model.temperature(game.state().neutral.count());
    const auto chances = [&](const PerSeat<ValueModel::Features>& features) {
      return win_chances(model.predict_scores(game.state(), features), 4, temperature);
    };
    const PerSeat<float> informed = chances(ValueModel::features_of(game));
    const PerSeat<float> blind = chances({});
    game.play();
    const auto& players = game.state().players;
    const auto winner = std::ranges::max_element(players, {}, &Player::score) - players.begin();
    with_features += std::log(informed[winner]) / 600;
    without += std::log(blind[winner]) / 600;
  }
  EXPECT_GT(without, std::log(0.25));
  EXPECT_GT(with_features, without + 0.05);
}

TEST(Grandmaster, ClosesALoopAndDrawsItsPlan) {
  Trial trial(grandmaster_bot(), "budget=200", about_to_close());
  EXPECT_EQ(trial.walk(2), "EE");
  EXPECT_FALSE(trial.notes.drawings().empty());
  EXPECT_FALSE(trial.notes.search_cut_short);
}

TEST(Grandmaster, GoesBackAfterARivalsDecisiveFill) {
  // The rival's walls lack eight cells, and our steps are overruled until it has closed them.
  std::vector<std::string> rows(16, ".1......................1");
  rows[0] = "";
  rows[1] = ".111111111111111111111111";
  rows[8] += "A";
  rows[15] = ".11111111111111B........1";
  for (const bool may_go_back : {true, false}) {
    Trial trial(grandmaster_bot(), may_go_back ? "budget=200" : "budget=16,back=0",
                board_of(2, rows));
    bool went_back = false;
    for (int round = 0; round < 12 && !went_back; ++round) {
      went_back = trial.ask().goes_back;
      trial.state.step({{{34, 0}, {24, 15}}});
    }
    EXPECT_EQ(went_back, may_go_back);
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
                    {"grandmaster:budget=16,stop_ms=1000000"}};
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
