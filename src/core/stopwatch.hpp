#pragma once

#include <chrono>

#include "core/seats.hpp"

namespace landgrab {

/// Times work on the calling thread. Time in which the thread was not running is left out, to
/// within a millisecond, so that a busy machine cannot time out a built-in bot.
class Stopwatch {
 public:
  Stopwatch();
  Duration elapsed() const;

 private:
  std::chrono::steady_clock::time_point start_;
  Duration start_cpu_;
};

}  // namespace landgrab
