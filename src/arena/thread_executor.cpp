#include "arena/thread_executor.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "match/parallel.hpp"

namespace landgrab {
namespace {

/// Passes finished games to the programme, one at a time. A thread that finds another doing so
/// leaves its game to that one and plays on: to sleep and be woken takes as long as a quick game.
class ResultsDesk {
 public:
  ResultsDesk(const Programme& programme, std::atomic<bool>& stop)
      : programme_(programme), stop_(stop) {}

  void hand_in(Played played) {
    std::unique_lock lock(mutex_);
    room_.wait(lock, [this] { return waiting_.size() < most_waiting || stop_; });
    waiting_.push_back(std::move(played));
    if (std::exchange(attended_, true)) return;
    while (!waiting_.empty() && !stop_) {
      const Played next = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      room_.notify_one();
      if (!programme_.take(next)) close();
      lock.lock();
    }
    attended_ = false;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    stop_ = true;
    room_.notify_all();
  }

 private:
  /// Keeps memory flat when games are played faster than they are stored.
  static constexpr std::size_t most_waiting = 256;

  const Programme& programme_;
  std::atomic<bool>& stop_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::deque<Played> waiting_;
  bool attended_ = false;
};

}  // namespace

void ThreadExecutor::play(const Programme& programme) {
  // Read after every turn by every thread, so it must not share a cache line with what is written.
  struct alignas(64) {
    std::atomic<bool> stop = false;
  } flag;
  std::atomic<std::int64_t> next = 0;
  ResultsDesk desk(programme, flag.stop);
  const auto threads = static_cast<int>(std::min<std::int64_t>(threads_, programme.count));
  run_in_parallel(threads, threads, [&](int /*thread*/) {
    try {
      for (std::int64_t index = next++; index < programme.count && !flag.stop; index = next++) {
        auto played = play_job(game_, programme.job(index), flag.stop);
        if (played) desk.hand_in(std::move(*played));
      }
    } catch (...) {
      desk.close();
      throw;
    }
  });
}

}  // namespace landgrab
