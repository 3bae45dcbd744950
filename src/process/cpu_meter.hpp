#pragma once

#include <vector>

#include "process/platform.hpp"

namespace landgrab {

/// Sums the processor time, and the time spent waiting for a core, of every thread below a process.
/// A thread that has ended keeps the share that it had at its last reading.
class CpuMeter {
 public:
  explicit CpuMeter(pid_t ancestor) : ancestor_(ancestor) {}

  /// Reads the known threads. That takes a system call or so each.
  platform::ThreadTimes read();
  /// The same, after a search for new threads, which takes far longer.
  platform::ThreadTimes search_and_read();

  const platform::ThreadTimes& last_reading() const { return total_; }
  /// Whether a known thread is running, or waiting for a core.
  bool any_runnable() const;

 private:
  struct Thread {
    platform::ThreadId id;
    platform::ThreadTimes times{};
    /// Kept open for the newest thread only, since descriptors are limited.
    Descriptor file;
  };

  pid_t ancestor_;
  std::vector<Thread> threads_;
  platform::ThreadTimes total_;
};

}  // namespace landgrab
