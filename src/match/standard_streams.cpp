#include "match/standard_streams.hpp"

#include <cstdio>

namespace landgrab {

void StandardStreams::write_line(std::string_view line) {
  fmt::print("{}\n", line);
  std::fflush(stdout);
}

void StandardStreams::write_drawings(const Notes& notes) {
  std::string text;
  for (const Drawing& drawing : notes.drawings()) text += to_command(drawing) + '\n';
  std::fputs(text.c_str(), stderr);
}

}  // namespace landgrab
