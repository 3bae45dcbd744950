#pragma once

#include <optional>

#include "arena/experiment/paired_test.hpp"
#include "arena/run/game_runner.hpp"

namespace landgrab {

/// Is NEW better than OLD? In a block each takes every seat, on one seed and against one field, and
/// the mean of the differences is one observation for a sequential test.
struct Comparison {
  std::string new_bot;
  std::string old_bot;
  /// Empty means OLD.
  std::vector<std::string> field;
  Measure measure = Measure::score;
  /// The difference that counts as none.
  std::optional<double> margin;
  std::int64_t max_games = 10'000;

  /// Throws InputError if `max_games` is less than a block.
  RunSpec spec(int players) const;
  int games_per_block(int players) const;

  /// In a run with its own charter.
  PairedResult play(GameRunner& runner) const { return play(runner, 0, 1, 2, 0); }
  /// With these entrants, the field being those from `first_of_field` on, and in games numbered
  /// from `first_game`. The blocks are numbered from there too, so their seeds are their own.
  PairedResult play(GameRunner& runner, int new_entrant, int old_entrant, int first_of_field,
                    std::int64_t first_game) const;

  // Released, and defined in compat/.
  RunSpec charter(int players) const;
  int games_per_round(int players) const;
};

}  // namespace landgrab
