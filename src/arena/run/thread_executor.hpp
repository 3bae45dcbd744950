#pragma once

#include "arena/run/executor.hpp"

namespace landgrab {

/// Plays one game at a time on each of its threads, of which the caller's is one.
class ThreadExecutor final : public Executor {
 public:
  /// With `pin`, each thread and the bots that it starts stay on one core.
  ThreadExecutor(const AnyGame& game, int threads, bool pin = false)
      : game_(game), threads_(threads), pin_(pin) {}

  void play(const JobQueue& jobs) override;

 private:
  const AnyGame& game_;
  int threads_;
  bool pin_;
};

}  // namespace landgrab
