#include "replay/debug/stderr_filter.hpp"

#include <algorithm>

#include "core/notes.hpp"

namespace landgrab {
namespace {

constexpr std::size_t longest_held_line = 4096;

std::string without_directive(std::string_view line) {
  for (const std::string_view mark : {"@error ", "@warning "}) {
    if (line.starts_with(mark)) return std::string(line.substr(mark.size()));
  }
  return Notes().draw(line) ? "" : std::string(line);
}

}  // namespace

std::string StderrFilter::add(std::string_view bytes) {
  std::string shown;
  while (!bytes.empty()) {
    const std::size_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
    held_ += bytes.substr(0, length);
    bytes.remove_prefix(length);
    const bool is_whole = held_.back() == '\n';
    const bool is_plain =
        is_in_plain_line_ || held_.front() != '@' || held_.size() > longest_held_line;
    if (!is_plain && !is_whole) break;
    shown += is_plain ? held_ : without_directive(held_);
    is_in_plain_line_ = !is_whole;
    held_.clear();
  }
  return shown;
}

}  // namespace landgrab
