#pragma once

#include <string>

namespace landgrab {

/// How outside bots are started.
struct Launch {
  /// The interpreter for class players. Empty means LANDGRAB_PYTHON, or else a search.
  std::string python;
  /// The most that a bot and its children may hold in memory. 0 is no limit.
  int memory_mb = 0;
  bool sandbox = false;
};

}  // namespace landgrab
