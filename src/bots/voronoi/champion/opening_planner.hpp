#pragma once

#include <map>

#include "bots/voronoi/champion/placement_evaluator.hpp"
#include "bots/voronoi/champion/unit_plans.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Until the armies meet, every day at full speed counts. So each unit gets a straight course,
/// rated by the ground that it holds on several days to come, beside the next recruits' courses.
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
    /// One that is near an enemy only walks to its post.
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

  std::vector<Course> line_up(const View& view, const DistanceField& enemies,
                              const UnitPlans& plans) const;
  /// Returns the cells a day that it gains on its best course.
  double steer(Course& runner, int tries);
  double gain(const Course& runner, Point goal);

  Weights weights_;
  Random random_;
  int size_ = 0;
  double horizon_ = 0;
  Valuation valuation_;
  std::vector<FutureDay> future_days_;
  /// Yesterday's, by unit id.
  std::map<int, Point> goals_;
};

}  // namespace landgrab::voronoi
