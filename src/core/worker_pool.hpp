#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace landgrab {

/// Threads that stay alive to run the same jobs many times, for work that takes less time than
/// starting a thread. A forked process has none of the threads, so there the caller runs every job.
class WorkerPool {
 public:
  /// `threads` includes the caller's thread. `job` takes the index of one of `shares` parts of the
  /// work.
  WorkerPool(int threads, int shares, std::function<void(int)> job);
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  /// Calls job(0) to job(shares - 1). Rethrows a job's exception once all have ended.
  void run();

 private:
  struct alignas(64) Share {
    /// The last run in which a thread took this share.
    std::atomic<unsigned> run = 0;
    std::exception_ptr error;
  };

  void serve(int first_share);
  void work(int first_share, unsigned run);
  void stop();

  std::function<void(int)> job_;
  std::vector<Share> shares_;
  std::atomic<unsigned> run_ = 0;
  std::atomic<unsigned> shares_done_ = 0;
  std::atomic<bool> stopping_ = false;
  int process_;
  std::unique_ptr<std::vector<std::thread>> threads_;
};

/// The cores that this process may run on.
int available_cores();

/// Calls job(0) to job(count - 1), starting them in that order, on a pool of at most `threads`
/// threads that lasts for this call. Rethrows a job's exception once all have ended.
void run_in_parallel(int count, int threads, const std::function<void(int)>& job);

}  // namespace landgrab
