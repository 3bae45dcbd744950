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

/// Encodes a replay for the page on a thread of its own, and follows it while it grows.
/// Thread-safe.
class ReplayStream {
 public:
  /// The first chapter begins with `first_turn`, for a page that has the turns before it.
  static std::shared_ptr<ReplayStream> start(Games games, ReplaySource source, int first_turn);
  explicit ReplayStream(ReplaySource source) : source_(std::move(source)) {}

  /// A JSON object with some chapters from number `first` on. When there are no more, it also has
  /// the ending or an error. Waits up to a second for something new, and throws InputError after a
  /// stop.
  std::string update(std::size_t first);

  /// Whether the page has yet to receive the end.
  bool is_running() const { return !delivered_; }
  void stop() { stopped_ = true; }

 private:
  void encode(Games games, int first_turn);
  template <class Change>
  void announce(const Change& change);

  ReplaySource source_;
  std::atomic<bool> stopped_ = false;
  std::atomic<bool> delivered_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string heading_ = "null";
  std::vector<std::string> chapters_;
  /// The JSON member "ending" or "error", once it is known.
  std::string outcome_;
};

}  // namespace landgrab::serve
