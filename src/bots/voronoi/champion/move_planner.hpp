#pragma once

#include <span>
#include <vector>

#include "bots/voronoi/champion/weights.hpp"
#include "bots/voronoi/common/placement_evaluator.hpp"
#include "bots/voronoi/common/unit_plans.hpp"

namespace landgrab::voronoi {

/// Turns posts (see PostAssigner) into today's moves: each unit takes the cell that is best for
/// tomorrow's exact supply, kills and territory, and for getting on towards its post.
class MovePlanner {
 public:
  explicit MovePlanner(const Weights& weights) : weights_(weights) {}

  /// Returns where each unit goes, in the army's order.
  std::vector<Point> steps(const View& view, EnemyForecast& tomorrow, const Valuation& valuation,
                           const UnitPlans& plans);

 private:
  Point best_step(const UnitPlan& plan, Point aim, bool thorough);
  Point following_step(const UnitPlan& plan, Point aim, Point home) const;
  Point step_towards(Point from, Point aim) const;
  /// Calls `visit(Point)` with a step into each cell that the unit can reach.
  template <class Visit>
  void for_each_step(Point from, Point aim, Visit visit) const;

  Weights weights_;
  int size_ = 0;
  const Valuation* valuation_ = nullptr;
  PlacementEvaluator evaluator_;
};

}  // namespace landgrab::voronoi
