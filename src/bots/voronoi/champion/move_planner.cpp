#include "bots/voronoi/champion/move_planner.hpp"

namespace landgrab::voronoi {
namespace {

/// A unit this near its post goes straight, and one further off keeps to our territory.
constexpr int near_post = 5;

Bitboard square_around(Cell centre, int radius, int size) {
  const auto edge = [size](int y) { return static_cast<std::uint8_t>(std::clamp(y, 0, size)); };
  Bitboard cells{};
  for (int x = edge(centre.x - radius); x < edge(centre.x + radius + 1); ++x) {
    cells.rows[x] = RowSpan{edge(centre.y - radius), edge(centre.y + radius + 1)}.cells();
  }
  return cells;
}

bool is_clear(Point from, Point to, const Bitboard& ours) {
  for (double way = 2; way < distance(from, to) - near_post; way += 2) {
    if (!ours.has(advanced(from, to, way).cell())) return false;
  }
  return true;
}

/// Where to head for now. If the straight way is not ours, a wave from the post finds one that is.
Point aim_of(const UnitPlan& plan, const Bitboard& ours, int size) {
  if (plan.course) return *plan.course;
  const Point post = centre_of(plan.post);
  if (is_clear(plan.place, post, ours)) return post;
  const Cell from = plan.place.cell();
  const Bitboard around = square_around(from, 2, size);
  Bitboard wave = square_around(plan.post, near_post - 2, size);
  for (int step = 0; step < 2 * size; ++step) {
    Row above = 0;
    Row grown = 0;
    for (int x = 0; x < size; ++x) {
      const Row here = wave.rows[x];
      const Row beside = above | (x + 1 < size ? wave.rows[x + 1] : 0);
      // Without diagonals every other step, the wave is nearly round.
      const Row reached =
          (step % 2 == 0 ? widened(here | beside) : widened(here) | beside) & ours.rows[x];
      grown |= reached & ~here;
      wave.rows[x] |= reached;
      above = here;
    }
    for (int x = std::max(from.x - 2, 0); x <= std::min(from.x + 2, size - 1); ++x) {
      if (const Row met = wave.rows[x] & around.rows[x]; met != 0)
        return centre_of({x, first_cell(met)});
    }
    if (grown == 0) break;
  }
  return post;
}

}  // namespace

std::vector<Point> MovePlanner::steps(const View& view, EnemyForecast& tomorrow,
                                      const Valuation& valuation, const UnitPlans& plans) {
  size_ = view.state.rules().size;
  valuation_ = &valuation;
  const Bitboard& ours = view.state.territory().controlled[view.seat];
  std::vector<Point> steps;
  std::vector<Point> aims;
  for (const UnitPlan& plan : plans.units) {
    steps.push_back(plan.place);
    aims.push_back(aim_of(plan, ours, size_));
  }

  // First from the rear, so that supports move up before those who depend on them. Then from the
  // front, where each can now answer what the others have chosen.
  std::vector<int> order = plans.searched;
  for (const bool is_first : {true, false}) {
    std::ranges::reverse(order);
    std::vector<std::optional<Cell>> cells;
    for (const int index : order) cells.emplace_back(steps[index].cell());
    evaluator_.begin(view, tomorrow, valuation, cells);
    for (const int index : order) {
      const UnitPlan& plan = plans.units[index];
      const bool in_contact = tomorrow.expected_field.at(plan.place.cell()) < near_post;
      if (is_first || in_contact) {
        evaluator_.lift();
        steps[index] = best_step(plan, aims[index], in_contact || !plan.is_reserve);
      }
      evaluator_.place(steps[index].cell());
    }
  }
  evaluator_.lift();
  const Point home = centre_of(view.state.rules().home(view.seat));
  for (const int index : plans.followers)
    steps[index] = following_step(plans.units[index], aims[index], home);
  return steps;
}

template <class Visit>
void MovePlanner::for_each_step(Point from, Point aim, Visit visit) const {
  const bool aims_at_centres = weights_.inside == 0 || weights_.centres != 0;
  for_each_cell_in_reach(from, size_, [&](Cell cell) {
    // The centre of a diagonal neighbour is more than a day away.
    if (weights_.centres != 0 && distance(from, centre_of(cell)) > 1 + 1e-9) return;
    visit(advanced(from, aims_at_centres ? centre_of(cell) : entry_point(from, cell, aim)));
  });
}

Point MovePlanner::step_towards(Point from, Point aim) const {
  if (weights_.centres == 0) return advanced(from, aim);
  Point best = centre_of(from.cell());
  for_each_step(from, aim, [&](Point step) {
    if (distance(step, aim) < distance(best, aim)) best = step;
  });
  return best;
}

Point MovePlanner::best_step(const UnitPlan& plan, Point aim, bool thorough) {
  const Point from = plan.place;
  const double pull = std::min(std::max(weights_.pull * plan.gain, 2.0), valuation_->unit / 5);
  const Point straight = step_towards(from, aim);
  if (plan.course && evaluator_.gain(straight.cell()) >= 0) return straight;
  if (!thorough) {
    const double gain = evaluator_.gain(straight.cell());
    if (gain >= 0 && gain + pull >= evaluator_.gain(from.cell())) return straight;
  }
  Point best = from;
  double best_worth = -std::numeric_limits<double>::infinity();
  for_each_step(from, aim, [&](Point step) {
    const double worth = evaluator_.gain(step.cell()) - pull * distance(step, aim);
    if (worth <= best_worth) return;
    best = step;
    best_worth = worth;
  });
  return best;
}

Point MovePlanner::following_step(const UnitPlan& plan, Point aim, Point home) const {
  Point best = step_towards(plan.place, aim);
  if (evaluator_.is_safe(best.cell())) return best;
  best = step_towards(plan.place, home);
  double least = std::numeric_limits<double>::infinity();
  for_each_step(plan.place, aim, [&](Point step) {
    if (!evaluator_.is_safe(step.cell()) || distance(step, aim) >= least) return;
    best = step;
    least = distance(step, aim);
  });
  return best;
}

}  // namespace landgrab::voronoi
