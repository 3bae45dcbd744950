#include <string>
#include <vector>

#include "arena/experiment/tournament.hpp"
#include "catalog/catalog.hpp"
#include "core/recorded_seat.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

/// Back to the Code on a machine so busy that seat 0 is starved in the first `starved` tries.
class OverloadedGame final : public AnyGame {
 public:
  explicit OverloadedGame(int starved) : starved_(starved) {}

  Result play(const Fixture& fixture, Spectators spectators) const override {
    Result result = real_.play(fixture, spectators);
    if (++tries <= starved_) {
      result.players[0].status = Status::timeout;
      result.players[0].starved = true;
    }
    return result;
  }

  const GameInfo& info() const override { return real_.info(); }
  const std::vector<BotInfo>& bots() const override { return real_.bots(); }
  void check(const Fixture& fixture) const override { real_.check(fixture); }
  void play_as_program(std::string_view /*bot*/, Seed /*seed*/) const override {}
  std::unique_ptr<Simulation> simulation(const Json& /*header*/) const override { return {}; }
  std::unique_ptr<Playback> playback(const Settings& /*options*/, int /*players*/) const override {
    return {};
  }
  std::unique_ptr<RecordedSeat> recorded_seat(const Settings& options, int players, int seat,
                                              const Json& header) const override {
    return real_.recorded_seat(options, players, seat, header);
  }
  const Reviewer* reviewer() const override { return nullptr; }

  mutable int tries = 0;

 private:
  const AnyGame& real_ = game_named("bttc");
  int starved_;
};

TEST(GameRunner, PlaysAStarvedGameAgainAndSaysSo) {
  for (const int starved : {2, 100}) {
    const OverloadedGame game(starved);
    std::vector<std::string> notices;
    RunOptions options(game);
    options.on_notice = [&](const std::string& line) { notices.push_back(line); };
    const Tournament tournament{{"idle", "random"}, false, 1};
    GameRunner runner(options, tournament.spec());
    tournament.play(runner);

    const bool recovers = starved <= max_restarts;
    EXPECT_EQ(game.tries, recovers ? starved + 1 : max_restarts + 1);
    EXPECT_EQ(runner.reader().result(0).players[0].status == Status::ok, recovers);
    EXPECT_EQ(runner.reader().setting("starved"), "1");
    EXPECT_THAT(notices, testing::ElementsAre(testing::HasSubstr(
                             recovers ? "game 0 was played again" : "game 0 was scored although")));
  }
}

}  // namespace
}  // namespace landgrab
