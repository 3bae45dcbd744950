#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "show/text/terminal.hpp"

namespace landgrab {

/// Shows progress on standard error. On a terminal it redraws one line, and elsewhere it is silent.
class ProgressBar {
 public:
  struct State {
    std::int64_t done = 0;
    /// How many of `done` were done since the start, and so tell the pace.
    std::int64_t timed = 0;
    /// 0 if the work has no end.
    std::int64_t total = 0;
    /// Whether the work is likely to end before the total.
    bool at_most = false;
    std::string_view note;
    std::string_view things = "games";
  };

  ProgressBar() = default;
  /// If `log_seconds` is above 0, writes a plain line at that interval instead, terminal or not.
  explicit ProgressBar(double log_seconds);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Cheap enough to call for every game: it draws at most ten times a second.
  void show(const State& state);
  void clear() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::string text_of(const State& state) const;
  void log_every(std::chrono::duration<double> interval);

  bool interactive_ = Terminal::of(stderr).interactive;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;

  // The log has a thread, so that it goes on during a long game.
  std::mutex mutex_;
  std::condition_variable closing_;
  bool is_closed_ = false;
  State latest_;
  std::string latest_note_;
  std::thread logger_;
};

}  // namespace landgrab
