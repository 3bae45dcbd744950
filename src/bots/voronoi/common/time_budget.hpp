#pragma once

#include <algorithm>

#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// The safety stop for a small time bank: after a day that took more than its share of the bank,
/// the bot skips days until the excess is made up. With the default bank it never has to.
class TimeBudget {
 public:
  /// Call once a day. Returns whether the bot may think today.
  bool covers_today(const View& view) {
    const int days_left = view.state.rules().days - view.state.day() + 1;
    credit_ = std::min(credit_, Duration::zero()) + view.time_left / (2 * days_left);
    return credit_ > Duration::zero() && view.time_left > 4 * longest_day_;
  }

  void spend(Duration time) {
    credit_ -= time;
    longest_day_ = std::max(longest_day_, time);
  }

 private:
  Duration credit_{};
  Duration longest_day_{};
};

}  // namespace landgrab::voronoi
