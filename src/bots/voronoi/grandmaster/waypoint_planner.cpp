#include "bots/voronoi/grandmaster/waypoint_planner.hpp"

#include <cmath>
#include <numbers>
#include <vector>

#include "bots/voronoi/grandmaster/forecast.hpp"

namespace landgrab::voronoi {
namespace {

/// A unit that is further than this from every enemy, and adds nothing, is not searched.
constexpr double quiet_range = 8;
/// How much less a gain counts for each day of walking to it.
constexpr double daily_discount = 0.1;

}  // namespace

Point random_direction(Random& random) { return heading(random.uniform(0, 2 * std::numbers::pi)); }

WaypointPlanner::WaypointPlanner(const SearchWeights& weights, int horizon, Seed seed)
    : horizon_(horizon),
      reach_(weights.reach * std::pow(2.5, horizon)),
      drift_days_(reach_ / 4),
      follow_(weights.follow),
      safety_(weights.plan_safety),
      random_(seed) {}

void WaypointPlanner::begin_day(const View& view, const MovePredictor& predictor,
                                const UnitPlans& plans, Intents& intents) {
  forecast_enemies(view, predictor, drift_days_, forecast_);
  for (const int index : plans.searched) {
    Waypoint& waypoint = intents[index].waypoints[horizon_];
    const Point aim = waypoint.is_searched ? waypoint.place : intents[index].goal;
    waypoint.place = advanced(plans.units[index].place, aim, reach_);
  }
}

void WaypointPlanner::improve(const View& view, const Valuation& valuation, const UnitPlans& plans,
                              int tries, Intents& intents) {
  // From the rear, so that supports are in place before the units that depend on them.
  const std::vector<int> order(plans.searched.rbegin(), plans.searched.rend());
  std::vector<Point> places;
  for (const int index : order) places.push_back(intents[index].waypoints[horizon_].place);
  evaluator_.begin(view, forecast_, valuation, safety_, places);
  for (const int index : order) {
    evaluator_.lift();
    Waypoint& waypoint = intents[index].waypoints[horizon_];
    waypoint = search(plans.units[index], intents[index], tries, view.state.rules().size);
    evaluator_.place(waypoint.place);
  }
}

Waypoint WaypointPlanner::search(const UnitPlan& plan, const Intent& intent, int tries, int size) {
  const Point from = plan.place;
  const double staying = evaluator_.gain(from);
  if (forecast_.expected_field.at(from.cell()) > quiet_range &&
      (plan.course || std::abs(staying) < 0.5))
    return {advanced(from, intent.goal, reach_)};

  Point best = from;
  double best_gain = 0;
  const auto try_place = [&](Point place) {
    place = within_board(advanced(from, place, reach_), size);
    const double gain = (evaluator_.gain(place) - staying + intent.progress(from, place)) /
                        (1 + daily_discount * distance(from, place));
    if (gain <= best_gain) return;
    best = place;
    best_gain = gain;
  };
  try_place(intent.waypoints[horizon_].place);
  for (int done = 1; done < tries; ++done) {
    // By turns anywhere in reach, and beside the best so far.
    const Point direction = random_direction(random_);
    try_place(done % 2 == 1 ? from + direction * random_.uniform(1, reach_)
                            : best + direction * 1.2);
  }
  const double gain_per_cell = best_gain / (distance(from, best) + 1);
  return {best, (advanced(from, best) - from) * (follow_ * gain_per_cell), true};
}

}  // namespace landgrab::voronoi
