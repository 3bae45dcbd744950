#pragma once

#include <optional>

#include "arena/experiment/paired_test.hpp"
#include "arena/report/report_source.hpp"
#include "arena/run/game_runner.hpp"

namespace landgrab {

/// Tests whether NEW is better than OLD. In a block each takes every seat, on one seed and against
/// one field. The mean of the differences is one observation for a sequential test.
struct Comparison {
  /// Where a comparison lies in its database. A tuning's check is not at the start.
  struct Layout {
    int new_entrant = 0;
    int old_entrant = 1;
    /// The field is the entrants from this one on.
    int first_of_field = 2;
    /// Blocks are numbered from here too, so their seeds are their own.
    std::int64_t first_game = 0;
  };

  std::string new_bot;
  std::string old_bot;
  /// Empty means OLD.
  std::vector<std::string> field;
  Measure measure = Measure::score;
  /// The difference that counts as none.
  std::optional<double> margin;
  std::int64_t max_games = 10'000;
  /// If a block has a group of games for each of several counts of players. The run's own count
  /// must then be the largest.
  std::vector<int> player_counts;

  /// As it was last run in this database.
  static Comparison stored_in(const RunReader& reader);

  /// Throws InputError if `max_games` is less than a block.
  RunSpec spec(int players) const;
  int games_per_block(int players) const;
  PairedTest::Rules test_rules(const RunReader& reader) const;

  /// Plays until the test stops. `runner` was made from `spec`.
  ComparisonReport run(GameRunner& runner) const;
  PairedResult play(GameRunner& runner, const Layout& layout) const;
  /// What the stored games come to, whether or not the comparison has ended.
  ComparisonReport report(const ReportSource& source, const Layout& layout) const;
};

/// The options that a comparison or a tuning plays with unless others are given, for Variants. They
/// make every seed a new game, and the scores comparable.
std::string trial_defaults(const GameInfo& game, Measure measure, bool from_positions);

/// The measure that a run remembered, or else the one that its game is won on.
Measure stored_measure(const RunReader& reader);

}  // namespace landgrab
