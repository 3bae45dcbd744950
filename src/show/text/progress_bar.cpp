#include "show/text/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace landgrab {
namespace {

std::string time_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds) + 1;
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace

void ProgressBar::show(const State& state) {
  if (!interactive_) return;
  const auto now = Clock::now();
  if (state.timed == 0) started_ = now;
  if (now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;

  constexpr int width = 16;
  const auto filled = state.done * width / std::max<std::int64_t>(state.total, 1);
  std::string line = fmt::format("[{:<{}}] {}/{} {}", std::string(filled, '#'), width, state.done,
                                 state.total, state.things);
  if (state.timed > 0) {
    const double pace =
        std::chrono::duration<double>(now - started_).count() / static_cast<double>(state.timed);
    line += fmt::format(", {}{} left", state.at_most ? "at most " : "",
                        time_text(pace * static_cast<double>(state.total - state.done)));
  }
  if (!state.note.empty()) line += "; " + printable(state.note);
  // A line that wrapped could not be drawn over.
  const int columns = Terminal::of(stderr).columns;
  std::fputs(fmt::format("\r{}\x1b[K", clipped(line, columns - 1)).c_str(), stderr);
}

void ProgressBar::clear() const {
  if (interactive_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace landgrab
