#pragma once

#include <cstdio>

namespace landgrab {

/// What an output stream can show.
struct Terminal {
  /// Colour needs a terminal that is not dumb, and NO_COLOR unset or empty.
  static Terminal of(std::FILE* stream);

  bool interactive = false;
  bool colour = false;
  int columns = 100;
  int rows = 60;
};

}  // namespace landgrab
