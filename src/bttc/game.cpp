#include "bttc/game.hpp"

#include "bttc/encoding.hpp"
#include "bttc/frame.hpp"
#include "bttc/protocol.hpp"
#include "bttc/setbacks.hpp"
#include "bttc/start.hpp"

namespace landgrab::bttc {
namespace {

static_assert(Game<BackToTheCode>);

/// The contest's referee allowed this much beyond its stated limits, and its bots rely on that.
constexpr std::chrono::milliseconds grace{50};

Timeline start_timeline(const Settings& options, int players, Seed seed) {
  Random random(seed);
  return Timeline(draw_starts(options.choice<StartMode>("start"), players, random));
}

}  // namespace

const GameInfo& BackToTheCode::info() {
  constexpr int an_hour = 3'600'000;
  static const GameInfo info{
      "bttc",
      "Back to the Code",
      "round",
      min_players,
      max_seats,
      {Parameter::choice("start", {"symmetric", "random", "same"}, "where the pawns start"),
       Parameter::integer("turn-ms", 100, 1, an_hour, "time for a round, plus 50 ms of grace"),
       Parameter::integer("first-turn-ms", 1000, 1, an_hour, "time for the first round")},
      false,
      Measure::rank,
      "",
      &setback_rules()};
  return info;
}

View view_of(const State& state, int seat) {
  View view{state};
  std::swap(view.state.players[0], view.state.players[seat]);
  std::swap(view.state.owned[0], view.state.owned[seat]);
  for (Player& player : view.state.players) {
    if (!player.alive) player = {{}, player.score, false, false};
  }
  return view;
}

Referee::Referee(const Settings& options, int players, Seed seed)
    : timeline_(start_timeline(options, players, seed)),
      first_turn_limit_(from_milliseconds(options.real("first-turn-ms")) + grace),
      turn_limit_(from_milliseconds(options.real("turn-ms")) + grace) {}

Frame Referee::board() const { return board_frame(timeline_.state()); }

}  // namespace landgrab::bttc
