#pragma once

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "match/any_game.hpp"
#include "serve/live_game.hpp"

namespace landgrab::serve {

/// Where a replay is: in a file of the folder, or with a game of the server's.
struct ReplaySource {
  std::string path;
  std::shared_ptr<LiveGame> game;
};

/// Cuts a replay into a film on a thread of its own, and follows it while it grows. Thread-safe.
class ReplayStream {
 public:
  static std::shared_ptr<ReplayStream> start(Games games, ReplaySource source);
  explicit ReplayStream(ReplaySource source) : source_(std::move(source)) {}

  /// A JSON object with some chapters from `first` on; and, once there are no more, the ending or
  /// an error. It waits a second at most for there to be any news.
  std::string news(std::size_t first);
  void stop() { stopped_ = true; }

 private:
  void encode(Games games);
  template <class Change>
  void announce(const Change& change);

  ReplaySource source_;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string heading_ = "null";
  std::vector<std::string> chapters_;
  /// The last member of the last news.
  std::string outcome_;
};

}  // namespace landgrab::serve
