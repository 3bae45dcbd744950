#include "bots/voronoi/grandmaster/step_planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "bots/voronoi/grandmaster/waypoint_planner.hpp"

namespace landgrab::voronoi {
namespace {

/// In cells. A unit this near to an enemy is always searched, and probes at least this far.
constexpr double contact_range = 5;
/// The share of a probe's gain that draws the unit to it.
constexpr double probe_share = 0.45;

}  // namespace

std::vector<Point> StepPlanner::steps(const View& view, EnemyForecast& tomorrow,
                                      const Valuation& valuation, const UnitPlans& plans,
                                      int passes, ReplySearch& replies, Intents& intents) {
  size_ = view.state.rules().size;
  unit_value_ = valuation.unit;
  const std::vector<int> rear_first(plans.searched.rbegin(), plans.searched.rend());
  std::vector<Point> places;
  for (const int index : rear_first) places.push_back(plans.units[index].place);

  std::vector<Point> steps(plans.units.size());
  for (int pass = 1; pass <= passes; ++pass) {
    evaluator_.begin(view, tomorrow, valuation, safety_, places);
    // Replies cost most, so they wait for the last pass.
    if (pass == passes) replies.begin(view.state, valuation, places);
    for (int turn = 0; const int index : rear_first) {
      const UnitPlan& plan = plans.units[index];
      const double enemy_range = tomorrow.expected_field.at(plan.place.cell());
      evaluator_.lift();
      steps[index] = places[turn] = best_step(plan, turn, enemy_range, replies, intents[index]);
      evaluator_.place(steps[index]);
      replies.place(turn++, steps[index].cell());
    }
  }
  const PlacementEvaluator& supply = evaluator_.finish();
  for (const int index : plans.followers) {
    const Point from = plans.units[index].place;
    const Point ahead = advanced(from, intents[index].goal);
    steps[index] = supply.is_safe(ahead.cell()) ? ahead : from;
    intents[index].usefulness /= 2;
  }
  return steps;
}

// A waypoint relies on the friends' plans. A probe finds what the unit can gain without them, and
// returns the value of each cell walked towards that.
Point StepPlanner::probe(Point from, double staying, double reach, Intent& intent) {
  Point best = from;
  double best_rate = 0;
  for (int done = 0; done < probes_; ++done) {
    const Point direction = random_direction(random_);
    const Point anywhere = from + direction * random_.uniform(1.5, reach);
    const Point place = within_board(done == 0 ? intent.probe.value_or(anywhere) : anywhere, size_);
    const double days = distance(from, place);
    if (days < 1) continue;
    const double gain = evaluator_.gain(place) - staying + intent.progress(from, place);
    if (gain / (days + 1) <= best_rate) continue;
    best = place;
    best_rate = gain / (days + 1);
  }
  intent.probe = best;
  return (advanced(from, best) - from) * (probe_share * best_rate);
}

Point StepPlanner::best_step(const UnitPlan& plan, int turn, double enemy_range,
                             ReplySearch& replies, Intent& intent) {
  const Point from = plan.place;
  const Point straight = advanced(from, intent.goal);
  if (enemy_range > contact_range) {
    const double gain = evaluator_.gain(straight);
    if (plan.course ? gain >= 0 : std::abs(gain) < 0.5) {
      intent.usefulness += (gain - intent.usefulness) / 2;
      return straight;
    }
  }
  const double staying = evaluator_.gain(from);
  intent.usefulness += (staying - intent.usefulness) / 2;

  Point attraction = (straight - from) * intent.pull +
                     probe(from, staying, std::max(contact_range, enemy_range / 2), intent);
  for (const Waypoint& waypoint : intent.waypoints) attraction = attraction + waypoint.attraction;
  if (!plan.course) attraction = attraction + intent.network_step * (network_ * unit_value_);
  const double strength = attraction.length();
  const Point aim = strength > 1e-6 ? from + attraction * (3 / strength) : from;

  Point best = from;
  double best_gain = -std::numeric_limits<double>::infinity();
  for_each_cell_in_reach(from, size_, [&](Cell cell) {
    const Point step = advanced(from, entry_point(from, cell, aim));
    double gain = evaluator_.gain(step) + dot(attraction, step - from);
    if (enemy_range < ReplySearch::range) gain += replies.gain(turn, step.cell());
    if (gain <= best_gain) return;
    best = step;
    best_gain = gain;
  });
  return best;
}

}  // namespace landgrab::voronoi
