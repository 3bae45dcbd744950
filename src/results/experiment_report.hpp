// The results of `compare` and `tune`. docs/comparing.md and docs/tuning.md describe them.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/game_row.hpp"
#include "results/report.hpp"
#include "stats/confidence_sequence.hpp"
#include "stats/spsa.hpp"

namespace landgrab {

class RunReader;

struct PairedResult {
  /// `unfinished` is for a database whose comparison is still running, or was interrupted.
  /// `failures` means that a bot hardly played, and `mismatch` that the field always beat both
  /// bots, or always lost to them.
  enum class Stop { verdict, max_games, copies, unfinished, failures, mismatch };

  Verdict verdict = Verdict::undecided;
  Stop stop = Stop::max_games;
  Measure measure = Measure::score;
  /// NEW's gain over OLD, in points or in places: above 0 is better.
  Estimate difference;
  double margin = 0;
  /// The mean score or place of each.
  double new_mean = 0;
  double old_mean = 0;
  /// The games that were looked at.
  GameRange games{0, 0};
  /// The distinct blocks.
  std::int64_t blocks = 0;
  /// The blocks that only repeated an earlier one.
  std::int64_t copies = 0;
};

struct ComparisonReport {
  /// The difference as it stood after some number of games.
  struct Look {
    std::int64_t games = 0;
    Estimate difference;
  };

  const GameInfo* game = nullptr;
  Seed seed = 0;
  std::string new_bot;
  std::string old_bot;
  /// Empty if OLD filled the other seats.
  std::vector<std::string> field;
  PairedResult result;
  /// If undecided: roughly how many games in all a verdict would take, where that can be told.
  std::optional<std::int64_t> games_needed;
  Failures failures;
  /// Reasons to doubt the verdict, in plain sentences.
  std::vector<std::string> warnings;
  /// A few hundred looks at most, which end with the last.
  std::vector<Look> history;
  /// Whether NEW and OLD had the same luck. They did unless the referee ignores the seed.
  bool is_paired = true;
};

struct TunedParameter {
  std::string name;
  Dimension range;
  /// As the tuned BOT string has it.
  double value = 0;
  /// Where the search stood at each of TuningReport::path_games.
  std::vector<double> path;
};

struct TuningReport {
  const GameInfo* game = nullptr;
  Seed seed = 0;
  /// The games of the search so far, and those planned if the database has recorded that.
  std::int64_t games = 0;
  std::optional<std::int64_t> planned;
  /// The BOT string with the starting values.
  std::string start;
  std::vector<TunedParameter> parameters;
  std::vector<std::int64_t> path_games;
  Failures failures;
  std::vector<std::string> warnings;
  /// The tuned bot against the starting one. Empty until the search has ended.
  std::optional<ComparisonReport> check;
  /// The BOT string to use: the tuned one if it is confirmed, and otherwise the starting one. Empty
  /// without a `check`, and for an outside bot in a public report.
  std::string bot;

  bool is_confirmed() const { return check && check->result.verdict == Verdict::better; }
};

/// Whatever one database holds.
struct RunReport {
  const GameInfo* game = nullptr;
  /// The file's name, without its folder.
  std::string file;
  int players = 0;
  /// Whether a process is adding games.
  bool running = false;
  /// A comparison has standings too, since scripts read them. A tuning has none.
  std::optional<TournamentReport> tournament;
  std::optional<ComparisonReport> comparison;
  std::optional<TuningReport> tuning;
};

}  // namespace landgrab
