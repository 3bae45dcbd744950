#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "show/text/terminal.hpp"

namespace landgrab {

/// One line of standard error that is drawn over and over. Silent unless that is a terminal.
class ProgressBar {
 public:
  struct State {
    std::int64_t done = 0;
    /// Those of `done` that took time since the start, which it is 0 at.
    std::int64_t timed = 0;
    std::int64_t total = 0;
    /// Whether the work may well end before the total.
    bool at_most = false;
    std::string_view note;
    std::string_view things = "games";
  };

  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// Cheap enough for every game: it draws ten times a second at most.
  void show(const State& state);
  void clear() const;

 private:
  using Clock = std::chrono::steady_clock;

  bool interactive_ = Terminal::of(stderr).interactive;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace landgrab
