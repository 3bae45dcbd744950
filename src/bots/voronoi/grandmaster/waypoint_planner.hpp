#pragma once

#include "bots/voronoi/grandmaster/intents.hpp"
#include "bots/voronoi/grandmaster/position_evaluator.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Searches for the best formation at one horizon, a few days ahead. Each unit has a waypoint that
/// it can reach by then, and is rated with its friends on theirs. So a unit can count on support
/// that is still on its way, and two can close a pincer that neither would begin alone.
class WaypointPlanner {
 public:
  /// Horizon 0 is the nearest.
  WaypointPlanner(const SearchWeights& weights, int horizon, Seed seed);

  /// Call once a day, before `improve`. The search starts from yesterday's waypoints.
  void begin_day(const View& view, const MovePredictor& predictor, const UnitPlans& plans,
                 Intents& intents);

  /// One pass of coordinate ascent, in which each unit tries `tries` places.
  void improve(const View& view, const Valuation& valuation, const UnitPlans& plans, int tries,
               Intents& intents);

 private:
  Waypoint search(const UnitPlan& plan, const Intent& intent, int tries, int size);

  int horizon_;
  /// The days to the horizon, and how many of them the enemies are expected to keep their course.
  double reach_;
  double drift_days_;
  double follow_;
  SafetyWeights safety_;
  Random random_;
  EnemyForecast forecast_;
  PositionEvaluator evaluator_;
};

/// A random direction, as a step of length 1.
Point random_direction(Random& random);

}  // namespace landgrab::voronoi
