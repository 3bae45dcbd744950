// The flags and the progress display of the commands that play many games.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/run/game_runner.hpp"
#include "cli/flags.hpp"

namespace landgrab::cli {

/// Where games are played, and how their progress is shown. None of this changes their results.
class ExecutionFlags {
 public:
  void declare(CLI::App& app);
  /// Throws InputError.
  void apply(RunOptions& options) const;

 private:
  std::optional<std::string> jobs_;
  std::optional<std::string> dask_;
  std::optional<std::string> dask_timeout_;
  std::optional<std::string> progress_;
  bool pin_ = false;
};

class ArenaFlags {
 public:
  /// Includes the positional GAME, so it must come before the command's own positionals.
  void declare(CLI::App& app);

  // Each throws InputError.
  const AnyGame& game() const { return game_flags_.game(); }
  /// With a measure, the games are for judging a bot by it: see `trial_defaults`. --players may be
  /// a list only if there is a place for it in `player_counts`.
  RunOptions setup(std::optional<Measure> judged_by = {},
                   std::vector<int>* player_counts = nullptr) const;
  bool json() const { return json_; }

 private:
  GameFlags game_flags_;
  LaunchFlags launch_flags_;
  ExecutionFlags execution_flags_;
  std::optional<std::string> players_;
  std::optional<std::string> seed_;
  std::optional<std::string> out_;
  std::optional<std::string> replays_;
  std::optional<std::string> from_;
  std::vector<std::string> clocks_;
  bool json_ = false;
};

/// The value of --replays. Throws InputError.
Replays replays_named(const std::string& text);

/// What a bot under test plays against, and what it is judged by.
struct TrialFlags {
  void declare(CLI::App& app, const std::string& usual_field);
  /// Throws InputError.
  Measure measure(const AnyGame& game) const;
  /// A league's folder stands for its active versions. Throws InputError.
  std::vector<std::string> field() const;

  std::vector<std::string> field_names;
  std::optional<std::string> measure_name;
};

/// Calls `play` with a new GameRunner, and shows its progress. After Ctrl-C it says how far it got.
void run_games(const RunOptions& setup, const RunSpec& spec,
               const std::function<void(GameRunner&)>& play);

/// The BOT string of a league's version that is given as DIR/NAME@VERSION. Any other is unchanged.
std::string league_bot(const std::string& bot);

/// Writes a line to standard error, clearing any progress bar first.
void tell(const std::string& line);

}  // namespace landgrab::cli
