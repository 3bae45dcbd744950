// What the `league` commands share.

#pragma once

#include <optional>
#include <string>

#include "cli/arena_flags.hpp"
#include "league/league_run.hpp"

namespace landgrab::cli {

/// What every `league` command has.
struct LeagueCommand {
  /// DIR and --json.
  void declare_folder(CLI::App& app);
  /// For a command that the log records.
  CLI::Option* declare_why(CLI::App& app);
  League open() const;
  /// Prints the one or the other.
  void answer(const std::string& text, const Json& value) const;

  std::string folder;
  std::string why;
  bool json = false;
};

/// Plays where those flags say.
WithRunner runner_for(const ExecutionFlags& execution);

/// The standings of the active versions, as `league show` prints them.
void print_league(const std::string& folder, bool json);

/// Adds the commands of a course to `league`.
void add_course_commands(CLI::App& league);

}  // namespace landgrab::cli
