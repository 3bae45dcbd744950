#pragma once

#include <string>
#include <string_view>

namespace landgrab {

/// Makes a bot's standard error fit for a terminal. Drawings are dropped, since a bot may make
/// thousands in a turn, and @error and @warning lines lose their marks.
class StderrFilter {
 public:
  /// Returns the text to show. A line that begins with @ is held back until it is whole.
  std::string add(std::string_view bytes);

 private:
  std::string held_;
  bool is_in_plain_line_ = false;
};

}  // namespace landgrab
