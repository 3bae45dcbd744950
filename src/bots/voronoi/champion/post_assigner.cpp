#include "bots/voronoi/champion/post_assigner.hpp"

#include "bots/voronoi/unit_index.hpp"

namespace landgrab::voronoi {
namespace {

/// In cells. A smaller gain is not worth a unit.
constexpr double least_gain = 0.5;

}  // namespace

void PostAssigner::plan(const View& view, EnemyForecast& forecast, const Valuation& valuation,
                        int budget, UnitPlans& plans) {
  size_ = view.state.rules().size;
  days_left_ = view.state.rules().days - view.state.day() + 1;
  std::vector<std::optional<Cell>> posts;
  for (const int index : plans.searched) {
    const UnitPlan& plan = plans.units[index];
    posts.push_back(plan.is_reserve ? std::nullopt : std::optional(plan.post));
  }
  evaluator_.begin(view, forecast, valuation, posts);
  const int tries = std::clamp(budget * 2 / 3 / static_cast<int>(posts.size()), 2, budget / 40 + 2);
  const Army enemies = enemies_of(view.state.armies(), view.seat);
  const UnitIndex enemy_index(enemies);
  for (const int index : plans.searched) {
    UnitPlan& plan = plans.units[index];
    const Unit* enemy = enemy_index.nearest(plan.place);
    const double range = enemy == nullptr ? 2 * size_ : distance(place_of(*enemy), plan.place);
    post_near(plan, std::max(weights_.reach, std::min(weights_.lead * range, days_left_ / 2.0 + 1)),
              tries);
  }
  evaluator_.lift();
  list_vacancies(view, plans, budget / 12);
  post_reserves(plans, budget / 50 + 1);
}

double PostAssigner::after_march(double gain, const UnitPlan& plan, Cell post) const {
  const double days = distance(plan.place, nearest_in(post, plan.place));
  if (gain <= 0) return gain - days;
  const double loyalty = post == plan.post ? 1 + weights_.loyalty : 1;
  return gain * loyalty * std::max(0.01, 1 - days / days_left_) / (1 + days / weights_.patience);
}

Cell PostAssigner::cell_near(Point centre, double reach) {
  const Point offset{random_.uniform(-reach, reach), random_.uniform(-reach, reach)};
  return within_board(advanced(centre, centre + offset, reach), size_).cell();
}

// Finds its best post within reach. If a vacancy further off is better, it joins the reserves.
void PostAssigner::post_near(UnitPlan& plan, double reach, int tries) {
  evaluator_.lift();
  Vacancy best{plan.place.cell(), evaluator_.gain(plan.place.cell())};
  // What it gains where it stands needs no march.
  const double in_hand = best.gain;
  double best_worth = in_hand;
  const auto weigh = [&](Point place) {
    const Cell cell = within_board(advanced(plan.place, place, reach + 0.5), size_).cell();
    if (cell == best.cell) return;
    const double gain = evaluator_.gain(cell);
    const double worth = in_hand + after_march(gain - in_hand, plan, cell);
    if (worth <= best_worth) return;
    best = {cell, gain};
    best_worth = worth;
  };
  weigh(centre_of(plan.post));
  // Far behind the front nothing gains, and a few tries show it.
  for (int done = 0; done < tries && (done < 4 || best.gain != 0); ++done) {
    const bool explores = done % 2 == 0;
    weigh(centre_of(explores ? cell_near(plan.place, reach)
                             : cell_near(centre_of(best.cell), 1 + reach / 8)));
  }

  const bool marches =
      plan.is_reserve && distance(plan.place, centre_of(plan.post)) > weights_.reach;
  const double elsewhere =
      marches ? after_march(plan.gain, plan, plan.post) : claim_vacancy(plan, best_worth);
  plan.is_reserve = best_worth < std::max(elsewhere, least_gain);
  evaluator_.place(plan.is_reserve ? std::nullopt : std::optional(best.cell));
  if (plan.is_reserve && marches) return;
  plan.post = best.cell;
  plan.gain = best.gain;
}

// Returns the worth of the best of yesterday's vacancies, and strikes it off if that is enough.
double PostAssigner::claim_vacancy(const UnitPlan& plan, double to_beat) {
  const auto worth = [&](const Vacancy& vacancy) {
    return after_march(vacancy.gain, plan, vacancy.cell) / (1 + 3 * weights_.loyalty);
  };
  const auto best = std::ranges::max_element(vacancies_, {}, worth);
  if (best == vacancies_.end() || worth(*best) <= to_beat) return 0;
  const double result = worth(*best);
  const Cell taken = best->cell;
  for (Vacancy& vacancy : vacancies_) {
    if (distance(vacancy.cell, taken) <= 2 * weights_.reach) vacancy.gain = 0;
  }
  return result;
}

void PostAssigner::list_vacancies(const View& view, const UnitPlans& plans, int tries) {
  std::vector<Cell> cells;
  for (const Vacancy& vacancy : vacancies_) cells.push_back(vacancy.cell);
  std::vector<Cell> front;
  for (const int index : plans.searched) {
    const UnitPlan& plan = plans.units[index];
    (plan.is_reserve ? cells : front).push_back(plan.post);
  }
  std::vector<Cell> border = border_of(view.state.territory().controlled[view.seat], size_);
  border.push_back(view.state.rules().home(view.seat));
  for (int done = 0; done < tries; ++done) {
    const auto& near = done % 3 == 0 && !front.empty() ? front : border;
    cells.push_back(
        cell_near(centre_of(near[random_.below(static_cast<int>(near.size()))]), weights_.reach));
  }
  vacancies_.clear();
  Bitboard seen{};
  for (const Cell cell : cells) {
    if (seen.has(cell)) continue;
    seen.add(cell);
    if (const double gain = evaluator_.gain(cell); gain >= least_gain)
      vacancies_.push_back({cell, gain});
  }
}

// A gain only falls as others are placed, so only the best vacancy needs working out afresh.
bool PostAssigner::fill_vacancy(UnitPlan& plan, int age) {
  // A reserve that turns from one front to another each day gets nowhere.
  const auto direction = [&](Cell cell) {
    return advanced(plan.place, centre_of(cell)) - plan.place;
  };
  const Point ahead = direction(plan.post);
  const auto worth = [&](const Vacancy& vacancy) {
    const double turn = 1 - dot(ahead, direction(vacancy.cell));
    return after_march(vacancy.gain, plan, vacancy.cell) / (1 + weights_.momentum * turn);
  };
  std::vector<double> worths;
  for (const Vacancy& vacancy : vacancies_) worths.push_back(worth(vacancy));
  while (!worths.empty()) {
    const auto best = std::ranges::max_element(worths);
    Vacancy& vacancy = vacancies_[best - worths.begin()];
    if (vacancy.gain < least_gain) break;
    if (vacancy.age != age) {
      vacancy = {vacancy.cell, evaluator_.gain(vacancy.cell), age};
      *best = worth(vacancy);
      continue;
    }
    plan.post = vacancy.cell;
    plan.gain = vacancy.gain;
    evaluator_.place(plan.post);
    evaluator_.lift();
    // It may carry supply to places that had none.
    for (int done = 0; done < 4; ++done) {
      const Cell cell = cell_near(centre_of(plan.post), weights_.reach);
      vacancies_.push_back({cell, evaluator_.gain(cell), age + 1});
    }
    return true;
  }
  return false;
}

void PostAssigner::post_reserves(UnitPlans& plans, int most) {
  std::vector<const UnitPlan*> posted;
  std::vector<UnitPlan*> spare;
  for (const auto* indices : {&plans.searched, &plans.followers}) {
    for (const int index : *indices) {
      UnitPlan& plan = plans.units[index];
      if (!plan.is_reserve) continue;
      const auto age = static_cast<int>(posted.size());
      if (age < most && fill_vacancy(plan, age)) {
        posted.push_back(&plan);
      } else {
        spare.push_back(&plan);
      }
    }
  }
  // The rest follow those with the best posts, to be at hand where the front moves.
  for (const int index : plans.searched) {
    if (posted.empty() && !plans.units[index].is_reserve) posted.push_back(&plans.units[index]);
  }
  for (UnitPlan* plan : spare) {
    plan->gain = 0;
    if (posted.empty() || distance(plan->place, centre_of(plan->post)) > 2) continue;
    const auto count = static_cast<int>(posted.size());
    const UnitPlan* first = posted[random_.below(count)];
    const UnitPlan* second = posted[random_.below(count)];
    plan->post = (first->gain > second->gain ? first : second)->post;
  }

  constexpr std::size_t vacancies_kept = 24;
  const auto age = static_cast<int>(posted.size());
  std::ranges::stable_sort(vacancies_, std::greater(), &Vacancy::gain);
  vacancies_.resize(std::min(vacancies_.size(), vacancies_kept));
  for (Vacancy& vacancy : vacancies_) {
    if (vacancy.age != age) vacancy.gain = evaluator_.gain(vacancy.cell);
  }
}

}  // namespace landgrab::voronoi
