#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "core/game.hpp"
#include "results/pairing.hpp"

namespace landgrab {

struct Result;

/// The game numbers from `first` up to, but not including, `end`.
struct GameRange {
  std::int64_t first = 0;
  std::int64_t end = std::numeric_limits<std::int64_t>::max();
};

/// A bot that takes part in a run.
struct Entrant {
  /// Unique in the run. It is the bot's name if it was given one, and otherwise its BOT string,
  /// with
  /// "#2" and so on added if that is listed more than once.
  std::string label;
  std::string bot;

  bool has_name() const { return label != bot && !label.starts_with(bot + '#'); }
};

/// A finished game, with what the statistics need to know of it.
struct GameRow : Pairing {
  int players = 0;
  int turns = 0;
  std::int64_t fingerprint = 0;
  bool has_replay = false;
  PerSeat<Score> scores{};
  PerSeat<double> mean_ms{};
  PerSeat<double> max_ms{};

  double total() const;
  /// From 1. Tied players get the mean of their places.
  double place(int seat) const;
  /// How far the seat is behind the winner, as a share of all points. 0 for a winner.
  double deficit(int seat) const;
  /// The seat's score, or its place negated, so that greater is always better.
  double merit(int seat, Measure measure) const {
    return measure == Measure::score ? static_cast<double>(scores[seat]) : -place(seat);
  }
};

/// The row of a game that has just been played, without its think times.
GameRow game_row(const Pairing& pairing, const Result& result);

}  // namespace landgrab
