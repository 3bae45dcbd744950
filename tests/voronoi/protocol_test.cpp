#include "voronoi/protocol.hpp"

#include <deque>

#include "core/text.hpp"
#include "support/checks.hpp"

namespace landgrab::voronoi {
namespace {

/// The referee's side of the protocol, answering a bot's side at once.
struct Loopback final : LineChannel {
  explicit Loopback(const Settings& options) : referee(options, seats, 0), side(options, seats, 0) {
    queue(side.greeting());
  }

  void queue(const std::string& text) {
    for (const std::string_view line : split(text, '\n')) {
      if (!line.empty()) lines.emplace_back(line);
    }
  }

  std::optional<std::string_view> read_line() override {
    current = lines.at(0);
    lines.pop_front();
    return current;
  }

  void write_line(std::string_view line) override {
    if (line.starts_with("ready")) return side.read_greeting_answer(line);
    std::string reply;
    side.read_answer(line, referee.view(0), moves, notes, reply);
    queue(reply);
  }

  Referee referee;
  RefereeSide side;
  std::deque<std::string> lines;
  std::string current;
  Moves moves;
  Notes notes;
};

TEST(VoronoiProtocol, CarriesAllThatABuiltInBotSees) {
  Loopback link(Settings(Voronoi::info().options).set_list("size=8,spawn=20,days=400,rules=2022"));
  BotSide bot(link, true);
  Referee& referee = link.referee;
  referee.keep_history();
  Random random(4);
  int days_missed = 0;
  for (; referee.ending().empty(); referee.end_turn()) {
    referee.begin_turn();
    PerSeat<Moves> moves;
    for (int seat = 0; seat < seats; ++seat) {
      moves[seat].resize(referee.view(seat).army().size());
      for (Move& move : moves[seat]) move = {random.uniform(-1, 1), random.uniform(-4, 4)};
      // Seat 0 keeps walking into the enemy, so that it is left without units on some days.
      if (seat == 0) moves[0].assign(moves[0].size(), {1, random.uniform(0, 1.5)});
      referee.submit(seat, moves[seat], {});
    }
    if (!referee.awaits(0)) {
      ++days_missed;
      continue;
    }
    const View sent = referee.view(0);
    std::string text;
    link.side.write_turn(sent, text);
    link.queue(text);
    const View seen = bot.read_turn().value();
    ASSERT_EQ(seen.state.armies(), sent.state.armies());
    ASSERT_EQ(seen.state.territory(), sent.state.territory());
    ASSERT_EQ(seen.state.totals(), sent.state.totals());
    ASSERT_EQ(seen.time_left, sent.time_left);
    ASSERT_EQ(seen.yesterday, sent.yesterday);
    ASSERT_TRUE(std::ranges::equal(seen.history, sent.history));

    Notes notes;
    notes.say("so # far");
    bot.write_answer(moves[0], notes);
    ASSERT_TRUE(std::ranges::equal(link.moves, moves[0], {}, &Move::angle, &Move::angle));
    ASSERT_EQ(link.notes.message(), "so # far");
  }
  EXPECT_GT(days_missed, 0);
}

}  // namespace
}  // namespace landgrab::voronoi
