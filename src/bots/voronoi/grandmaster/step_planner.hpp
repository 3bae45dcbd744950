#pragma once

#include <vector>

#include "bots/voronoi/grandmaster/intents.hpp"
#include "bots/voronoi/grandmaster/position_evaluator.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Chooses today's moves. Each unit takes the cell that is best for tomorrow's territory, kills and
/// safety, plus its progress towards its goal and its waypoints.
class StepPlanner {
 public:
  StepPlanner(const SearchWeights& weights, Seed seed)
      : probes_(weights.probes), safety_(weights.step_safety), random_(seed) {}

  /// Returns where each unit goes, in the army's order. Also updates each unit's usefulness.
  std::vector<Point> steps(const View& view, EnemyForecast& tomorrow, const Valuation& valuation,
                           const UnitPlans& plans, Intents& intents);

 private:
  Point best_step(const UnitPlan& plan, double enemy_range, Intent& intent);
  Point probe(Point from, double staying, double reach, Intent& intent);

  int probes_;
  SafetyWeights safety_;
  Random random_;
  int size_ = 0;
  PositionEvaluator evaluator_;
};

}  // namespace landgrab::voronoi
