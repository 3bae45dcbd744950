#pragma once

#include <map>

#include "bots/voronoi/champion/weights.hpp"
#include "bots/voronoi/common/placement_evaluator.hpp"
#include "bots/voronoi/common/unit_plans.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Plans the days before the armies meet, when a unit should walk at full speed. Each unit gets a
/// straight course. A course is rated by the cells that the unit would add on several future days,
/// given the courses of the other units and of the next recruits.
class OpeningPlanner {
 public:
  OpeningPlanner(const Weights& weights, Seed seed);

  /// Sets the course of each unit that is still far from the enemies.
  void plan(const View& view, const MovePredictor& predictor, const TargetSelector& targets,
            const DistanceField& enemies, UnitPlans& plans);

 private:
  struct Course {
    int id = 0;
    Point start;
    /// The days until a recruit sets out.
    int delay = 0;
    Point goal;
    /// False for a unit near an enemy, which walks to its post and is not searched.
    bool is_free = true;

    std::optional<Cell> cell_after(double days, Point towards) const;
  };

  /// One day to come, which stands for the `span` days around it.
  struct FutureDay {
    double days = 0;
    double span = 0;
    EnemyForecast forecast;
    PlacementEvaluator evaluator;
  };

  std::vector<Course> list_courses(const View& view, const DistanceField& enemies,
                                   const UnitPlans& plans) const;
  /// Tries other goals for the course, keeps the best, and returns its gain in cells a day.
  double improve(Course& course, int tries);
  double gain(const Course& course, Point goal);

  Weights weights_;
  Random random_;
  int size_ = 0;
  double horizon_ = 0;
  Valuation valuation_;
  std::vector<FutureDay> future_days_;
  /// Yesterday's goals, by unit id.
  std::map<int, Point> goals_;
};

}  // namespace landgrab::voronoi
