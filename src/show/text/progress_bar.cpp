#include "show/text/progress_bar.hpp"

#include <fmt/format.h>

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

ProgressBar::ProgressBar(double log_seconds) {
  if (log_seconds <= 0) return;
  interactive_ = false;
  logger_ = std::thread(&ProgressBar::log_every, this, std::chrono::duration<double>(log_seconds));
}

ProgressBar::~ProgressBar() {
  clear();
  if (!logger_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_closed_ = true;
  }
  closing_.notify_one();
  logger_.join();
}

void ProgressBar::log_every(std::chrono::duration<double> interval) {
  std::unique_lock lock(mutex_);
  while (!closing_.wait_for(lock, interval, [this] { return is_closed_; })) {
    std::fputs(fmt::format("landgrab: {}\n", text_of(latest_)).c_str(), stderr);
  }
}

std::string ProgressBar::text_of(const State& state) const {
  const std::string total = state.total > 0 ? fmt::format("/{}", state.total) : "";
  std::string text = fmt::format("{}{} {}", state.done, total, state.things);
  if (state.timed > 0 && state.total > 0) {
    const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
    const double pace = seconds / static_cast<double>(state.timed);
    text += fmt::format(", {}{} left", state.at_most ? "at most " : "",
                        time_text(pace * static_cast<double>(state.total - state.done)));
  }
  return state.note.empty() ? text : text + "; " + printable(state.note);
}

void ProgressBar::show(const State& state) {
  if (!interactive_ && !logger_.joinable()) return;
  const std::lock_guard lock(mutex_);
  const auto now = Clock::now();
  if (state.timed == 0) started_ = now;
  latest_ = state;
  latest_.note = latest_note_.assign(state.note);
  if (!interactive_ || now - drawn_ < std::chrono::milliseconds(100)) return;
  drawn_ = now;

  constexpr int width = 16;
  std::string line = text_of(state);
  if (state.total > 0) {
    const std::string filled(state.done * width / state.total, '#');
    line = fmt::format("[{:<{}}] {}", filled, width, line);
  }
  // A line that wrapped could not be drawn over.
  const int columns = Terminal::of(stderr).columns;
  std::fputs(fmt::format("\r{}\x1b[K", clipped(line, columns - 1)).c_str(), stderr);
}

void ProgressBar::clear() const {
  if (interactive_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace landgrab
