#pragma once

#include "bots/voronoi/champion/weights.hpp"
#include "bots/voronoi/common/placement_evaluator.hpp"
#include "bots/voronoi/common/unit_plans.hpp"
#include "core/random.hpp"

namespace landgrab::voronoi {

/// Gives every unit a post, which is the cell that it should walk to. Each day's search starts
/// from the posts of the day before.
class PostAssigner {
 public:
  PostAssigner(const Weights& weights, Seed seed) : weights_(weights), random_(seed) {}

  /// Evaluates about `budget` cells.
  void plan(const View& view, EnemyForecast& forecast, const Valuation& valuation, int budget,
            UnitPlans& plans);

 private:
  /// A place where one more unit would gain.
  struct Vacancy {
    Cell cell;
    double gain = 0;
    /// How many reserves had been placed when the gain was worked out.
    int age = 0;
  };

  void post_near(UnitPlan& plan, double reach, int tries);
  double claim_vacancy(const UnitPlan& plan, double to_beat);
  void list_vacancies(const View& view, const UnitPlans& plans, int tries);
  bool fill_vacancy(UnitPlan& plan, int age);
  void post_reserves(UnitPlans& plans, int most);

  /// What is left of a gain after the march to it.
  double after_march(double gain, const UnitPlan& plan, Cell post) const;
  Cell cell_near(Point centre, double reach);

  Weights weights_;
  Random random_;
  int size_ = 0;
  int days_left_ = 0;
  PlacementEvaluator evaluator_;
  std::vector<Vacancy> vacancies_;
};

}  // namespace landgrab::voronoi
