#include <nlohmann/json.hpp>

#include <numbers>
#include <utility>

#include "bttc/game.hpp"
#include "core/error.hpp"
#include "results/setback_record.hpp"
#include "support/checks.hpp"
#include "voronoi/game.hpp"

namespace landgrab {
namespace {

/// Two pawns, which start together and follow their orders round by round.
class ScriptedPawns {
 public:
  ScriptedPawns()
      : referee_(Settings(bttc::BackToTheCode::info().options).set("start", "same"), 2, 1),
        start_(referee_.state().players[0].pawn),
        // The script is mirrored where the start is near the right or the bottom.
        sign_{start_.x < 17 ? 1 : -1, start_.y < 10 ? 1 : -1} {
    recorder_.started(referee_);
  }

  bttc::Order to(int x, int y) const {
    return bttc::Order::towards({start_.x + sign_.x * x, start_.y + sign_.y * y});
  }

  void play(int rounds, const bttc::Order& first, const bttc::Order& second) {
    for (int round = 0; round < rounds; ++round) {
      referee_.begin_turn();
      ASSERT_FALSE(referee_.submit(0, first, {}) || referee_.submit(1, second, {}));
      referee_.end_turn();
      recorder_.turn_played(referee_, round, std::vector<Answer>(2));
    }
  }

  /// Early in the game, for each seat.
  std::vector<int> count(const char* cause) const {
    const Json counts = Json::parse(recorder_.text());
    if (!counts.contains(cause)) return {0, 0};
    return {counts[cause][0][0].get<int>(), counts[cause][1][0].get<int>()};
  }

 private:
  bttc::Referee referee_;
  SetbackRecorder recorder_{bttc::BackToTheCode::info().setbacks};
  Cell start_;
  Cell sign_;
};

TEST(Setbacks, AStepInsideAnOpenLoopSpoilsIt) {
  ScriptedPawns game;
  // Seat 1 waits on the start cell while seat 0 walks three sides of a square beside it.
  game.play(5, game.to(5, 0), game.to(0, 0));
  game.play(4, game.to(5, 4), game.to(0, 0));
  game.play(1, game.to(4, 4), game.to(0, 1));
  EXPECT_EQ(game.count("loops_spoilt"), (std::vector{0, 0}));
  game.play(3, game.to(1, 4), game.to(3, 1));
  EXPECT_EQ(game.count("loops_spoilt"), (std::vector{1, 0}));
}

TEST(Setbacks, OnlyAnOpponentsBackUndoesAFill) {
  for (const bool by_opponent : {true, false}) {
    ScriptedPawns game;
    const bttc::Order wait = game.to(0, 0);
    game.play(5, game.to(5, 0), wait);
    game.play(3, game.to(5, 3), wait);
    game.play(4, game.to(1, 3), wait);
    game.play(2, game.to(1, 1), wait);
    const bttc::Order back = bttc::Order::back(3);
    game.play(1, by_opponent ? wait : back, by_opponent ? back : wait);
    EXPECT_EQ(game.count("fills_undone"), (std::vector{by_opponent ? 6 : 0, 0}));
    EXPECT_EQ(game.count("rounds_without_gain"), (std::vector{0, 13}));
  }
}

TEST(Setbacks, AHomeThatStaysLostCountsOnce) {
  const GameInfo& info = voronoi::Voronoi::info();
  voronoi::Referee referee(Settings(info.options).set_list("days=60,spawn=1,size=12"), 4, 1);
  SetbackRecorder recorder(info.setbacks);
  recorder.started(referee);
  // Seat 1 marches a column at the home of seat 0, whose units walk off along the other wall.
  int days_without_home = 0;
  int times_lost = 0;
  bool had_home = true;
  while (referee.ending().empty()) {
    referee.begin_turn();
    const voronoi::Armies& armies = referee.state().armies();
    referee.submit(0, voronoi::Moves(armies[0].size(), {1, 0}), {});
    referee.submit(1, voronoi::Moves(armies[1].size(), {1, -std::numbers::pi / 2}), {});
    referee.end_turn();
    recorder.turn_played(referee, 0, std::vector<Answer>(4));
    const bool has_home = !referee.state().armies()[0].empty();
    days_without_home += has_home ? 0 : 1;
    times_lost += std::exchange(had_home, has_home) && !has_home ? 1 : 0;
  }
  const auto [early, middle, late] = parse_setbacks(*info.setbacks, recorder.text(), 4).back()[0];
  EXPECT_EQ(early + middle + late, times_lost);
  EXPECT_GT(times_lost, 0);
  EXPECT_GT(days_without_home, times_lost);
}

TEST(Setbacks, DamagedTextIsRefused) {
  const SetbackRules& rules = *bttc::BackToTheCode::info().setbacks;
  EXPECT_EQ(parse_setbacks(rules, R"({"fills_undone":[[0,0,0],[1,2,3]],"new":1})", 2)[1][1][2], 3);
  for (const char* text : {"", R"({"fills_undone":[[1,2,3]]})", R"({"fills_undone":[[1],[2]]})",
                           R"({"fills_undone":[[0,0,0],[0,0,-1]]})"}) {
    EXPECT_THROW(parse_setbacks(rules, text, 2), InputError) << text;
  }
}

}  // namespace
}  // namespace landgrab
