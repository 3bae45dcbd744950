#include "bttc/game.hpp"

#include "bttc/frame.hpp"
#include "bttc/protocol.hpp"
#include "bttc/setbacks.hpp"
#include "bttc/start.hpp"
#include "core/error.hpp"

namespace landgrab::bttc {
namespace {

static_assert(Game<BackToTheCode>);

/// The contest's referee allowed this much beyond its stated limits, and its bots rely on that.
constexpr std::chrono::milliseconds grace{50};

Timeline start_timeline(const Settings& options, int players, Seed seed) {
  if (const auto given = options.find("start-cells")) {
    const std::vector<Cell> cells = unpack_starts(*given);
    if (std::ssize(cells) == players) return Timeline(cells);
    throw InputError("start-cells gives {} cells, but the game has {} players", cells.size(),
                     players);
  }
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
       Parameter::integer("first-turn-ms", 1000, 1, an_hour, "time for the first round"),
       Parameter::written_as("start-cells", start_cells_notation,
                             "each seat's start cell, with X up to 34 and Y up to 19"),
       Parameter::choice("until", {"settled", "full"},
                         "ends when the ranking is settled, or plays on for the points")},
      false,
      Measure::rank,
      "",
      &setback_rules(),
      {"start", "start-cells"},
      2,
      restore_start,
      "until=full"};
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
    : timeline_(start_timeline(options, players, seed)) {
  timeline_.play_on(options.integer("until") != 0);
  set_clock(0, options);
  first_turn_limits_.fill(first_turn_limits_[0]);
  turn_limits_.fill(turn_limits_[0]);
}

void Referee::set_clock(int seat, const Settings& options) {
  first_turn_limits_[seat] = from_milliseconds(options.real("first-turn-ms")) + grace;
  turn_limits_[seat] = from_milliseconds(options.real("turn-ms")) + grace;
}

Frame Referee::board() const { return board_frame(timeline_.state()); }

}  // namespace landgrab::bttc
