#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string_view>

#include "core/error.hpp"

namespace landgrab::serve {

/// The last few of the things that pages start, by number. An older one is stopped and let go, so
/// that a server's memory has a bound. Thread-safe.
template <class Thing>
class RecentItems {
 public:
  using Things = std::map<std::int64_t, std::shared_ptr<Thing>>;

  RecentItems(std::string_view noun, std::size_t room) : noun_(noun), room_(room) {}

  std::int64_t add(std::shared_ptr<Thing> thing) {
    const std::lock_guard lock(mutex_);
    if (things_.size() == room_) things_.extract(things_.begin()).mapped()->stop();
    things_[++last_] = std::move(thing);
    return last_;
  }

  /// Throws InputError.
  std::shared_ptr<Thing> find(std::int64_t number) const {
    const std::lock_guard lock(mutex_);
    if (const auto found = things_.find(number); found != things_.end()) return found->second;
    throw InputError("that {} is gone: the server keeps the last {}, until it is stopped", noun_,
                     room_);
  }

  Things all() const {
    const std::lock_guard lock(mutex_);
    return things_;
  }

 private:
  std::string_view noun_;
  std::size_t room_;
  mutable std::mutex mutex_;
  Things things_;
  /// From the clock, so that a link from an earlier server does not lead to another game.
  std::int64_t last_ =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
};

}  // namespace landgrab::serve
