// Voronoi. Four armies spawn in the corners of a square board, and each unit moves up to one cell's
// width a day. A cell belongs to the player with the nearest unit. A unit with no path home over
// its player's cells is lost. Each day a player scores the cells it controls.

#pragma once

#include <array>
#include <optional>
#include <span>

#include "core/game.hpp"
#include "core/recorded_seat.hpp"
#include "voronoi/day_log.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// What a player sees when it gives orders.
struct View {
  int seat;
  /// Today, after the spawn.
  const State& state;
  /// After yesterday's move, with its losses. Empty on day 1.
  const Day& yesterday;
  /// Every past day, oldest first. Empty unless a bot asked for history.
  std::span<const Day> history;
  Duration time_left;
  /// The same days in far less memory, if a bot that speaks the protocol asked for history.
  const DayLog* log = nullptr;

  const Army& army() const { return state.armies()[seat]; }
};

class Referee final : public PublicState {
 public:
  Referee(const Settings& options, int players, Seed seed);
  void start_from(const Json& position);

  static constexpr std::array<std::string_view, 1> clock_options{"time-bank"};
  /// Gives one seat the clock of other options than the game's.
  void set_clock(int seat, const Settings& options);

  std::string_view ending() const { return today_.number == state_.rules().days ? "last_day" : ""; }
  void begin_turn();
  bool awaits(int seat) const { return !retired_[seat] && !state_.armies()[seat].empty(); }
  View view(int seat) const {
    return {seat, state_, today_, history_, time_left_[seat], log_ ? &*log_ : nullptr};
  }
  Duration time_limit(int seat) const { return time_left_[seat]; }
  std::optional<std::string> submit(int seat, const Moves& moves, Duration spent);
  void retire(int seat) { retired_[seat] = true; }
  void end_turn();
  void keep_history();
  /// In place of keep_history, for a bot that reads the past only through the protocol.
  void keep_log();

  const State& state() const { return state_; }
  Json record() const override;
  Frame board() const override;
  PerSeat<Score> scores() const override { return state_.totals(); }

 private:
  /// They stand on the board before day 1, so that the opening record of a replay has them.
  void place_first_units(double jitter);
  /// Replaces every order. Bots are still asked, so that their own count of days stays right.
  void draw_moves();

  State state_;
  int random_days_;
  Random random_;
  /// The last two finished days.
  Day today_;
  Day day_before_;
  std::vector<Day> history_;
  bool keeps_history_ = false;
  std::optional<DayLog> log_;
  PerSeat<Moves> moves_;
  PerSeat<Duration> time_left_{};
  PerSeat<bool> retired_{};
};

// In protocol.hpp.
class RefereeSide;
class BotSide;

struct Voronoi {
  using Referee = voronoi::Referee;
  using RefereeSide = voronoi::RefereeSide;
  using BotSide = voronoi::BotSide;
  using View = voronoi::View;
  using Order = Moves;

  static constexpr bool simultaneous = true;

  static const GameInfo& info();
  static std::unique_ptr<Simulation> simulation(const Json& header);
  static std::unique_ptr<Playback> playback(const Settings& options, int players);
  static std::unique_ptr<RecordedSeat> recorded_seat(const Settings& options, int players, int seat,
                                                     const Json& header);
};

Rules rules_from(const Settings& options);
/// A seat's thinking time for the whole game.
Duration time_bank(const Settings& options);

}  // namespace landgrab::voronoi
