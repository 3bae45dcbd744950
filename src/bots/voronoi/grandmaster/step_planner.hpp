#pragma once

#include <vector>

#include "bots/voronoi/grandmaster/intents.hpp"
#include "bots/voronoi/grandmaster/position_evaluator.hpp"
#include "bots/voronoi/grandmaster/reply_search.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Chooses today's moves. Each unit takes the cell that is best for tomorrow's territory, kills and
/// safety, plus its progress towards its goal, its waypoints and the network's step.
class StepPlanner {
 public:
  StepPlanner(const SearchWeights& weights, Seed seed)
      : probes_(weights.probes),
        network_(weights.network),
        safety_(weights.step_safety),
        random_(seed) {}

  /// Returns where each unit goes, in the army's order. In each pass after the first, a unit sees
  /// where all its friends have chosen to go. Also updates each unit's usefulness.
  std::vector<Point> steps(const View& view, EnemyForecast& tomorrow, const Valuation& valuation,
                           const UnitPlans& plans, int passes, ReplySearch& replies,
                           Intents& intents);

 private:
  /// `turn` is the unit's place in the order of the search.
  Point best_step(const UnitPlan& plan, int turn, double enemy_range, ReplySearch& replies,
                  Intent& intent);
  Point probe(Point from, double staying, double reach, Intent& intent);

  int probes_;
  double network_;
  SafetyWeights safety_;
  Random random_;
  int size_ = 0;
  double unit_value_ = 0;
  PositionEvaluator evaluator_;
};

}  // namespace landgrab::voronoi
