#include "results/failures.hpp"

#include "core/text.hpp"

namespace landgrab {

std::string last_line(const std::string& text) {
  return std::string(split(trimmed(text), '\n').back());
}

}  // namespace landgrab
