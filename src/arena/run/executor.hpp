#pragma once

#include <cstdint>
#include <functional>

#include "arena/run/job.hpp"

namespace landgrab {

/// The games that an Executor is to play, and the receiver of their results.
struct JobQueue {
  std::int64_t count = 0;
  /// The job for each index below `count`. Called from any thread.
  std::function<Job(std::int64_t index)> job;
  /// Gets each finished game once, in any order, but never two at a time. Returning false, or
  /// throwing, abandons the rest.
  std::function<bool(const JobResult&)> take;
};

/// A place to play games: this machine's threads, or a cluster.
class Executor {
 public:
  virtual ~Executor() = default;
  /// Starts the jobs in order, and returns when all are taken or abandoned.
  virtual void play(const JobQueue& jobs) = 0;
};

}  // namespace landgrab
