// What the commands that play many games share.

#pragma once

#include "arena/run/game_runner.hpp"
#include "cli/flags.hpp"

namespace landgrab::cli {

class ArenaFlags {
 public:
  /// With the positional GAME, so before the command's own positionals.
  void declare(CLI::App& app);

  // Each throws InputError.
  const AnyGame& game() const { return game_flags_.game(); }
  RunOptions setup() const;
  bool json() const { return json_; }

 private:
  GameFlags game_flags_;
  LaunchFlags launch_flags_;
  std::optional<std::string> players_;
  std::optional<std::string> seed_;
  std::optional<std::string> out_;
  std::optional<std::string> replays_;
  std::optional<std::string> jobs_;
  std::optional<std::string> dask_;
  bool json_ = false;
};

/// What a bot under test plays against, and what it is judged by.
struct TrialFlags {
  void declare(CLI::App& app, const std::string& usual_field);
  /// Throws InputError.
  Measure measure(const AnyGame& game) const;

  std::vector<std::string> field;
  std::optional<std::string> measure_name;
};

/// Runs `play` in a run, under a progress bar. Ctrl-C says how far it got.
void run_games(const RunOptions& setup, const RunSpec& spec,
               const std::function<void(GameRunner&)>& play);

}  // namespace landgrab::cli
