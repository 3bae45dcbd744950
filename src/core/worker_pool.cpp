#include "core/worker_pool.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <utility>

namespace landgrab {
namespace {

/// Waking a sleeping thread takes tens of microseconds, so a thread first spins for about as long.
unsigned wait_for_change(const std::atomic<unsigned>& value, unsigned old) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(100);
  while (value == old && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  value.wait(old);
  return value;
}

}  // namespace

WorkerPool::WorkerPool(int threads, int shares, std::function<void(int)> job)
    : job_(std::move(job)),
      shares_(shares),
      process_(getpid()),
      threads_(std::make_unique<std::vector<std::thread>>()) {
  try {
    for (int thread = 1; thread < threads; ++thread) {
      threads_->emplace_back(&WorkerPool::serve, this, thread * shares / threads);
    }
  } catch (...) {
    stop();
    throw;
  }
}

WorkerPool::~WorkerPool() {
  if (getpid() == process_) {
    stop();
  } else {
    [[maybe_unused]] const auto* never_to_be_joined = threads_.release();
  }
}

void WorkerPool::stop() {
  stopping_ = true;
  run_ += 2;  // No share follows from this number, so the threads wake and take no work.
  run_.notify_all();
  for (std::thread& thread : *threads_) thread.join();
}

void WorkerPool::run() {
  shares_done_ = 0;
  const unsigned run = ++run_;
  run_.notify_all();
  work(0, run);
  for (unsigned done = shares_done_; done < shares_.size();) {
    done = wait_for_change(shares_done_, done);
  }
  std::exception_ptr error;
  for (Share& share : shares_) {
    if (share.error) error = std::exchange(share.error, nullptr);
  }
  if (error) std::rethrow_exception(error);
}

void WorkerPool::serve(int first_share) {
  for (unsigned run = 0; !stopping_;) work(first_share, run = wait_for_change(run_, run));
}

// Each thread begins with shares of its own, whose data is still in its cache.
void WorkerPool::work(int first_share, unsigned run) {
  unsigned done = 0;
  for (std::size_t offset = 0; offset < shares_.size(); ++offset) {
    const std::size_t index = (first_share + offset) % shares_.size();
    Share& share = shares_[index];
    unsigned last = run - 1;
    if (share.run != last || !share.run.compare_exchange_strong(last, run)) continue;
    try {
      job_(static_cast<int>(index));
    } catch (...) {
      share.error = std::current_exception();
    }
    ++done;
  }
  shares_done_ += done;
  shares_done_.notify_one();
}

int available_cores() {
#ifdef LANDGRAB_PLAIN_POSIX
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
#else
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
#endif
}

void run_in_parallel(int count, int threads, const std::function<void(int)>& job) {
  threads = std::min(threads, count);
  std::atomic<int> next = 0;
  const auto take_jobs = [&](int /*share*/) {
    for (int index = next++; index < count; index = next++) job(index);
  };
  if (threads <= 1) return take_jobs(0);
  WorkerPool(threads, threads, take_jobs).run();
}

}  // namespace landgrab
