#include "match/match.hpp"

#include <thread>

#include "bttc/protocol.hpp"
#include "catalog/catalog.hpp"
#include "support/checks.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab {
namespace {

using testing::HasSubstr;
using voronoi::Voronoi;

template <class G>
using Script = std::function<void(const typename G::View&, typename G::Order&)>;

template <class G>
class Scripted final : public Bot<G> {
 public:
  Scripted(Script<G> script, bool history) : script_(std::move(script)), history_(history) {}

  void act(const typename G::View& view, typename G::Order& order, Notes& /*notes*/) override {
    if (script_) script_(view, order);
  }
  bool wants_history() const override { return history_; }

 private:
  Script<G> script_;
  bool history_;
};

template <class G>
Result play_scripts(const char* options, const std::vector<Script<G>>& scripts,
                    bool history = false) {
  const Fixture fixture{Settings(G::info().options).set_list(options), 1,
                        std::vector<std::string>(scripts.size(), "script")};
  Players<G> players;
  for (const auto& script : scripts) {
    players.push_back(
        std::make_unique<LocalPlayer<G>>(std::make_unique<Scripted<G>>(script, history)));
  }
  return Match<G>(fixture, std::move(players)).play();
}

void burn(std::chrono::milliseconds duration) {
  for (const Stopwatch stopwatch; stopwatch.elapsed() < duration;) continue;
}

TEST(Match, ShowsVoronoiBotsBeforeAndAfterEachMove) {
  for (const bool history : {false, true}) {
    int day = 0;
    const auto watch = [&](const voronoi::View& view, voronoi::Moves& moves) {
      EXPECT_EQ(view.state.day(), ++day);
      EXPECT_EQ(view.army()[0].x, day - 0.5);
      EXPECT_EQ(view.yesterday.number, day - 1);
      EXPECT_EQ(view.yesterday.moved[0].size(), static_cast<std::size_t>(day / 2));
      ASSERT_EQ(std::ssize(view.history), history ? day - 1 : 0);
      for (const auto& past : view.history) EXPECT_EQ(past.moved[0][0].x, past.number + 0.5);
      moves = {{1, 0}};
    };
    EXPECT_EQ(play_scripts<Voronoi>("days=6,spawn=2", {watch, {}, {}, {}}, history).turns, 6);
    EXPECT_EQ(day, 6);
  }
}

TEST(Match, APlayerThatSpendsItsBankStaysAndScores) {
  std::vector<Duration> left;
  const auto slow = [&](const voronoi::View& view, voronoi::Moves& /*moves*/) {
    left.push_back(view.time_left);
    burn(std::chrono::milliseconds(30));
  };
  const Result result = play_scripts<Voronoi>("days=10,time-bank=0.055", {slow, {}, {}, {}});
  EXPECT_EQ(result.players[0].status, Status::timeout);
  EXPECT_EQ(result.players[0].score, 25'000);
  EXPECT_THAT(left, testing::ElementsAre(std::chrono::milliseconds(55),
                                         testing::Le(std::chrono::milliseconds(25))));
  EXPECT_EQ(result.players[1].status, Status::ok);
}

TEST(Match, DoesNotChargeABuiltInBotForTimeOffTheProcessor) {
  const auto stalled = [](const voronoi::View& /*view*/, voronoi::Moves& /*moves*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
  };
  const Result result = play_scripts<Voronoi>("days=2,time-bank=0.05", {stalled, {}, {}, {}});
  EXPECT_EQ(result.players[0].status, Status::ok);
}

TEST(Match, NamesEachWayOfFailing) {
  using bttc::Order;
  const Result result = play_scripts<bttc::BackToTheCode>(
      "turn-ms=1", {[](const auto&, Order&) { throw std::logic_error("oops"); },
                    [](const auto&, Order& order) {
                      order = Order::towards({35, 0});
                    },
                    [](const auto&, Order&) { burn(std::chrono::milliseconds(52)); },
                    [](const auto&, Order& order) { order = Order::back(1); }});
  EXPECT_EQ(result.players[0].status, Status::crashed);
  EXPECT_EQ(result.players[0].detail, "oops");
  EXPECT_EQ(result.players[1].status, Status::invalid);
  EXPECT_THAT(result.players[1].detail, HasSubstr("(35, 0) is off"));
  EXPECT_EQ(result.players[2].status, Status::timeout);
  EXPECT_EQ(result.players[2].failed_turn, 2);
  EXPECT_THAT(result.players[3].detail, HasSubstr("second BACK"));
  EXPECT_EQ(result.ending, "all_out");
}

TEST(Match, PausesAtTheCallersSeatAndPlaysTheSameGame) {
  using G = bttc::BackToTheCode;
  const auto& game = known_game<G>();
  const Fixture fixture{game.options(), 5, {"random", "nearest", "random"}};
  Players<G> players(3);
  for (const int seat : {0, 2}) players[seat] = game.player(fixture, seat);
  const auto bot = game.built_in("nearest", fixture.seat_seed(1));

  Match<G> match(fixture, std::move(players));
  match.start();
  int pauses = 0;
  for (bttc::Order order; !match.is_over(); ++pauses) {
    ASSERT_EQ(match.play_turn(), 1);
    ASSERT_EQ(match.play_turn(), 1);
    Notes notes;
    bot->act(match.referee().view(1), order, notes);
    match.give_order(order);
    ASSERT_EQ(match.play_turn(), nobody);
  }
  const Result& result = match.finish();
  const Result whole = game.play(fixture, {});
  EXPECT_EQ(pauses, whole.turns);
  EXPECT_EQ(result.ending, whole.ending);
  for (int seat = 0; seat < 3; ++seat) {
    EXPECT_EQ(result.players[seat].score, whole.players[seat].score);
  }
}

TEST(Match, JudgesTheCallersAnswers) {
  Match<bttc::BackToTheCode> match({game_named("bttc").options(), 1, {"one", "two"}},
                                   Players<bttc::BackToTheCode>(2));
  match.start();
  ASSERT_EQ(match.play_turn(), 0);
  match.give_order(bttc::Order::towards({0, 0}));
  ASSERT_EQ(match.play_turn(), 1);
  EXPECT_EQ(match.first_failure(), nullptr);
  match.give_answer(
      [](const auto&, bttc::Order& order, Answer&) { order = bttc::Order::back(99); });
  EXPECT_EQ(match.play_turn(), nobody);
  const Result& result = match.finish();
  EXPECT_EQ(match.first_failure(), &result.players[1]);
  EXPECT_EQ(result.players[1].status, Status::invalid);
  EXPECT_EQ(result.ending, "");
}

TEST(Match, EveryBuiltInBotPlaysLegallyAndRepeats) {
  for (const AnyGame* game : all_games()) {
    for (const BotInfo& bot : game->bots()) {
      const auto budget = std::ranges::find(bot.parameters, "budget", &Parameter::name);
      std::string quick =
          bot.name + (budget == bot.parameters.end() ? "" : fmt::format(":budget={}", budget->low));
      if (std::ranges::count(bot.parameters, "stop_ms", &Parameter::name) > 0) {
        quick += ",stop_ms=1000000";
      }
      Fixture fixture{game->options(), 9, {quick, "random", "random", "random"}};
      // Under the sanitizers, a round can take longer than the contest allows.
      if (game->info().name == "bttc") fixture.options.set("turn-ms", "10000");
      const Result first = game->play(fixture, {});
      const Result again = game->play(fixture, {});
      ++fixture.seed;
      EXPECT_NE(game->play(fixture, {}).players[1].score, first.players[1].score) << bot.name;
      for (int seat = 0; seat < max_seats; ++seat) {
        EXPECT_EQ(first.players[seat].status, Status::ok) << bot.name;
        EXPECT_EQ(first.players[seat].score, again.players[seat].score) << bot.name;
      }
    }
  }
}

TEST(Result, EqualScoresShareARank) {
  Result result;
  result.players.resize(4);
  result.set_scores({5, 9, 9, 1});
  std::vector<int> ranks;
  for (const PlayerResult& player : result.players) ranks.push_back(player.rank);
  EXPECT_THAT(ranks, testing::ElementsAre(3, 1, 1, 4));
}

}  // namespace
}  // namespace landgrab
