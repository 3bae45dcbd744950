#include "core/stopwatch.hpp"

#include <algorithm>
#include <ctime>

namespace landgrab {
namespace {

// Reading the thread's CPU clock is a system call that takes longer than a simple bot's whole turn.
// So a reading is reused by the stopwatches that start within a millisecond of it.
constexpr std::chrono::milliseconds resolution{1};
thread_local std::chrono::steady_clock::time_point last_reading_time;
thread_local Duration last_reading;

Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Stopwatch::Stopwatch() : start_(std::chrono::steady_clock::now()), start_cpu_(last_reading) {
  if (start_ - last_reading_time < resolution) return;
  start_cpu_ = last_reading = thread_cpu_time();
  start_ = last_reading_time = std::chrono::steady_clock::now();
}

Duration Stopwatch::elapsed() const {
  const Duration wall = std::chrono::steady_clock::now() - start_;
  return wall < resolution ? wall : std::min(wall, thread_cpu_time() - start_cpu_);
}

}  // namespace landgrab
