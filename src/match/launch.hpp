#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

/// Where one of the class's Python players keeps its files.
struct ClassFiles {
  /// Empty means a folder in the user's cache.
  std::string precomp_folder;
  /// For the player's logger. Empty means its standard error; "/dev/null" turns it off.
  std::string log;
};

/// How outside bots are started.
struct LaunchOptions {
  /// The interpreter for class players. Empty means LANDGRAB_PYTHON, or else a search.
  std::string python;
  /// The most that a bot and its children may hold in memory. 0 is no limit.
  int memory_mb = 0;
  bool sandbox = false;
  /// Further files and folders that every sandbox may read.
  std::vector<std::string> sandbox_reads;
  /// Time to start, before any clock runs. Empty means 5 s, or 600 s for a class player.
  std::optional<double> start_seconds;
  PerSeat<ClassFiles> class_files;
};

}  // namespace landgrab
