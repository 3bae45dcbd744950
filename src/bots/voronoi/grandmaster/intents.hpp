#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bots/voronoi/common/unit_plans.hpp"

namespace landgrab::voronoi {

inline constexpr int max_horizons = 3;

/// Where the search wants a unit to be at one horizon.
struct Waypoint {
  Point place;
  /// The value of each cell walked towards it, as a vector from the unit.
  Point attraction;
  /// False for a unit that is far behind the front, and simply walks to its goal.
  bool is_searched = false;
};

/// What the grandmaster remembers of one of its units from day to day.
struct Intent {
  /// The value of having walked from `from` to `to`, for getting nearer to the goal.
  double progress(Point from, Point to) const {
    return pull * (distance(from, goal) - distance(to, goal));
  }

  int id = 0;
  /// Its distant aim, and the value of each cell walked towards that.
  Point goal;
  double pull = 0;
  /// In the endgame, a place that the rollouts prefer to the goal that it would have had.
  std::optional<Point> target;
  /// The direction in which it last marched as a reserve.
  Point heading;
  /// A moving average of what it adds where it stands.
  double usefulness = 0;
  std::array<Waypoint, max_horizons> waypoints{};
  /// The best place that it found on its own yesterday.
  std::optional<Point> probe;
  /// The mean of the steps that the network would take today.
  Point network_step;
};

/// In the army's order, like UnitPlans::units.
using Intents = std::vector<Intent>;

}  // namespace landgrab::voronoi
