#include "bots/voronoi/champion/opening_planner.hpp"

#include <numbers>

namespace landgrab::voronoi {
namespace {

constexpr int future_day_count = 4;
constexpr int recruits_foreseen = 3;
constexpr std::size_t most_courses = 24;

}  // namespace

OpeningPlanner::OpeningPlanner(const Weights& weights, Seed seed)
    : weights_(weights), random_(seed), future_days_(future_day_count) {
  // Kills and losses cannot be predicted weeks ahead, so only cells count.
  weights_.unit = 0;
  weights_.kill = 0;
}

std::optional<Cell> OpeningPlanner::Course::cell_after(double days, Point towards) const {
  if (days <= delay) return std::nullopt;
  return advanced(start, towards, days - delay).cell();
}

void OpeningPlanner::plan(const View& view, const MovePredictor& predictor,
                          const TargetSelector& targets, const DistanceField& enemies,
                          UnitPlans& plans) {
  const Rules& rules = view.state.rules();
  for (UnitPlan& plan : plans.units) plan.course.reset();
  if (view.state.day() > weights_.opening * rules.size) return;
  size_ = rules.size;
  horizon_ = std::min(weights_.foresight * size_, rules.days - view.state.day() + 1.0);
  valuation_.appraise(view, weights_, targets, predictor);

  std::vector<Course> courses = list_courses(view, enemies, plans);
  for (double index = 0; FutureDay & future : future_days_) {
    // Closer together at first, where the prediction is good.
    const double from = std::pow(index / future_day_count, 1.5) * horizon_;
    const double to = std::pow(++index / future_day_count, 1.5) * horizon_;
    future.days = std::max(1.0, (from + to + 1) / 2);
    future.span = (to - from) / horizon_;
    future.forecast.look_at_opening(view, predictor, weights_, future.days);
    std::vector<std::optional<Cell>> cells;
    for (const Course& course : courses)
      cells.push_back(course.cell_after(future.days, course.goal));
    future.evaluator.begin(view, future.forecast, valuation_, cells);
  }

  const auto tries = static_cast<int>(weights_.budget) / future_day_count;
  goals_.clear();
  for (Course& course : courses) {
    if (course.is_free &&
        improve(course, 2 + tries / static_cast<int>(courses.size() + 8)) > weights_.resolve)
      goals_[course.id] = course.goal;
    for (FutureDay& future : future_days_)
      future.evaluator.place(course.cell_after(future.days, course.goal));
  }
  for (UnitPlan& plan : plans.units) {
    if (const auto goal = goals_.find(plan.id); goal != goals_.end()) plan.course = goal->second;
  }
}

std::vector<OpeningPlanner::Course> OpeningPlanner::list_courses(const View& view,
                                                                 const DistanceField& enemies,
                                                                 const UnitPlans& plans) const {
  const Rules& rules = view.state.rules();
  const auto goal_or = [this](int id, Point otherwise) {
    const auto goal = goals_.find(id);
    return goal == goals_.end() ? otherwise : goal->second;
  };
  const int newest = rules.spawned_by(view.state.day());
  std::vector<Course> courses;
  for (const int index : plans.searched) {
    const UnitPlan& plan = plans.units[index];
    const bool is_new = plan.id + recruits_foreseen > newest;
    if (courses.size() >= most_courses && !is_new && !goals_.contains(plan.id)) continue;
    const bool is_free = enemies.at(plan.place.cell()) > weights_.contact;
    const Point post = centre_of(plan.post);
    courses.push_back({plan.id, plan.place, 0, is_free ? goal_or(plan.id, post) : post, is_free});
  }
  const Point home = centre_of(rules.home(view.seat));
  for (int ahead = 1; ahead <= recruits_foreseen; ++ahead) {
    const int id = newest + ahead;
    const int delay = days_to_next_recruit(view.state) + (ahead - 1) * rules.spawn;
    if (delay < horizon_) courses.push_back({id, home, delay, goal_or(id, home)});
  }
  return courses;
}

double OpeningPlanner::gain(const Course& course, Point goal) {
  double sum = 0;
  for (FutureDay& future : future_days_) {
    if (const auto cell = course.cell_after(future.days, goal))
      sum += future.span * future.evaluator.gain(*cell);
  }
  return sum;
}

double OpeningPlanner::improve(Course& course, int tries) {
  for (FutureDay& future : future_days_) future.evaluator.lift();
  const auto goal_at = [&](double angle, double length) {
    return within_board(course.start + heading(angle) * length, size_);
  };
  const auto angle_of = [&](Point goal) {
    return std::atan2(goal.y - course.start.y, goal.x - course.start.x);
  };
  // Yesterday's course, run to its end, wins ties: a cell's rounding must not bend it.
  const Point kept = course.goal;
  course.goal = goal_at(angle_of(kept), horizon_);
  double best = gain(course, course.goal);
  double to_beat = best + weights_.resolve;
  for (int done = 0; done < tries; ++done) {
    const double turn = done % 3 == 1 ? std::numbers::pi : done % 3 == 2 ? 0.4 : 0.1;
    const double length = done % 4 == 3 ? random_.uniform(1, horizon_ + 1) : horizon_;
    const Point goal =
        done == 0 ? kept : goal_at(angle_of(course.goal) + random_.uniform(-turn, turn), length);
    const double worth = gain(course, goal);
    if (worth <= to_beat) continue;
    course.goal = goal;
    best = to_beat = worth;
  }
  return best;
}

}  // namespace landgrab::voronoi
