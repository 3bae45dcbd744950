#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

/// Where a class player (a Python `Player` of COMS 4444) keeps its files.
struct ClassFiles {
  /// The player's `precomp_dir`. Empty means a folder in the user's cache.
  std::string precomp_folder;
  /// The file of the player's logger. Empty means standard error, and "/dev/null" turns it off.
  std::string log;
};

/// How outside bots are started, limited and stopped. docs/limits.md gives the defaults.
struct LaunchOptions {
  /// The interpreter for Python bots. Empty means LANDGRAB_PYTHON, or else a search.
  std::string python;
  /// The most memory that a bot and its child processes may hold. 0 means no limit.
  int memory_mb = 0;
  bool sandbox = false;
  /// Further files and folders that every sandbox may read.
  std::vector<std::string> sandbox_reads;
  /// Time to start, before any clock runs.
  std::optional<double> start_seconds;
  PerSeat<ClassFiles> class_files;
  /// Time to exit after the game, before the bot is killed.
  std::optional<double> exit_seconds;
  /// The most waiting for a processor core that is forgiven in one turn.
  std::optional<double> core_wait_seconds;
  /// In a sandbox: the most processes and threads that a bot may have at once.
  std::optional<int> max_processes;
  /// In a sandbox: the most that a player's `precomp_dir` may hold.
  std::optional<int> precomp_mb;
  /// If set, it is called at least every 100 ms during any wait for a bot, from any thread. An
  /// exception that it throws abandons the game, and the bots are killed.
  std::function<void()> check_cancelled;
};

}  // namespace landgrab
