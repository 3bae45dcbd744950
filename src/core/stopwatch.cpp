#include "core/stopwatch.hpp"

#include <algorithm>
#include <ctime>

namespace landgrab {
namespace {

// Reading the thread's CPU clock is a system call that outlasts a simple bot's whole turn, so it is
// read once a millisecond at most, and the wall clock does the rest.
constexpr std::chrono::milliseconds resolution{1};
thread_local std::chrono::steady_clock::time_point anchor_wall;
thread_local Duration anchor_cpu;

Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Stopwatch::Stopwatch() : start_(std::chrono::steady_clock::now()) {
  if (start_ - anchor_wall < resolution) return;
  anchor_cpu = thread_cpu_time();
  anchor_wall = start_ = std::chrono::steady_clock::now();
}

Duration Stopwatch::elapsed() const {
  const Duration wall = std::chrono::steady_clock::now() - start_;
  return wall < resolution ? wall : std::min(wall, thread_cpu_time() - anchor_cpu);
}

}  // namespace landgrab
