#pragma once

#include "arena/run/executor.hpp"

namespace landgrab {

/// Plays one game at a time on each of its threads, of which the caller's is one.
class ThreadExecutor final : public Executor {
 public:
  ThreadExecutor(const AnyGame& game, int threads) : game_(game), threads_(threads) {}

  void play(const JobQueue& jobs) override;

 private:
  const AnyGame& game_;
  int threads_;
};

}  // namespace landgrab
