#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace landgrab {

/// Threads that do the same work again and again, when starting them each time would take longer
/// than the work. In a forked process, which has none of them, the caller does it all.
class Crew {
 public:
  /// The caller's thread counts as one.
  Crew(int threads, int shares, std::function<void(int)> job);
  ~Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  /// Calls job(0) to job(shares - 1). Rethrows a job's exception once all have ended.
  void run();

 private:
  struct alignas(64) Share {
    /// The last run in which a thread took it.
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

}  // namespace landgrab
