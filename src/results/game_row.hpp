#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "core/game.hpp"
#include "results/pairing.hpp"

namespace landgrab {

/// The game numbers from `first` up to, and without, `end`.
struct GameRange {
  std::int64_t first = 0;
  std::int64_t end = std::numeric_limits<std::int64_t>::max();
};

struct Entrant {
  /// The BOT string, with "#2" and so on added where it is listed more than once.
  std::string label;
  std::string bot;
};

/// What the statistics need of a finished game.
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
  /// Greater is better, so a place is negated.
  double merit(int seat, Measure measure) const {
    return measure == Measure::score ? static_cast<double>(scores[seat]) : -place(seat);
  }
};

}  // namespace landgrab
