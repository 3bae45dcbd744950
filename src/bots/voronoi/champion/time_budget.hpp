#pragma once

#include <algorithm>

#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// The safety stop for a small time bank: after a day that cost more than its share, the bot rests
/// until that is paid back. With the default bank it never has to.
class TimeBudget {
 public:
  /// Once a day.
  bool covers_today(const View& view) {
    const int days_left = view.state.rules().days - view.state.day() + 1;
    credit_ = std::min(credit_, Duration::zero()) + view.time_left / (2 * days_left);
    return credit_ > Duration::zero() && view.time_left > 4 * dearest_;
  }

  void spend(Duration time) {
    credit_ -= time;
    dearest_ = std::max(dearest_, time);
  }

 private:
  Duration credit_{};
  Duration dearest_{};
};

}  // namespace landgrab::voronoi
