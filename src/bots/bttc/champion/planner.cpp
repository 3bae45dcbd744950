#include "bots/bttc/champion/planner.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "bots/bttc/reach.hpp"
#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

Path Plan::path_from(Cell pawn) const {
  Steps steps;  // NOLINT(*-member-init)
  const std::span<const Cell> path = route.trace(pawn, steps).first(rating.steps);
  return {path.begin(), path.end()};
}

Planner::Planner(const State& state, int seat, const RouteWeights& weights,
                 std::vector<Rival> rivals)
    : state_(state),
      seat_(seat),
      pawn_(state.players[seat].pawn),
      weights_(weights),
      rivals_(std::move(rivals)),
      steps_left_(last_round(state.seats) - state.round + 1),
      voronoi_now_(voronoi_count(state, seat, pawn_)) {
  assert(seat < state.seats && rivals_.size() < max_seats);
  const int open = state.neutral.count();
  int best_rival = 0;
  for (int other = 0; other < state.seats; ++other) {
    if (other != seat) best_rival = std::max(best_rival, state.players[other].score);
  }
  const int to_win = (open + best_rival - state.players[seat].score) / 2 + 1;
  enough_ = to_win > 0 ? to_win : area;
  // As the last cells scatter, a round is worth less and less.
  baseline_ = weights.overhead * weights.pace * std::min(1.0, open / 200.0);
  if (weights.erosion == 0) return;
  state.neutral.for_each([&](Cell cell) {
    int steps = horizon;
    for (const Rival& rival : rivals_) steps = std::min(steps, distance(rival.pawn, cell));
    nearest_rival_[index_of(cell)] = static_cast<std::uint8_t>(steps);
  });
}

RouteScore Planner::rate(std::span<const Cell> path, bool whole) const {
  assert(path.size() <= horizon);
  const RouteWeights& weights = weights_;
  path = path.first(std::min<std::size_t>(path.size(), steps_left_));
  Walk walk(state_, seat_);
  Bitboard walked;
  Bitboard uncounted = state_.neutral;
  StepOfCell step_of;  // NOLINT(*-member-init): read only where `walked` says it was written.
  PerSeat<Forecast::Guesses> spoilt{};
  double gained = 0;
  double denied = 0;
  RouteScore best;
  int step = 0;
  for (const Cell cell : path) {
    ++step;
    const int gain = walk.step_on(cell);
    if (gain == 0) continue;
    walked.add(cell);
    step_of[index_of(cell)] = static_cast<std::uint8_t>(step);

    double chance = chance_to_find(cell, step);
    for (std::size_t index = 0; index < rivals_.size(); ++index) {
      const auto& [pawn, forecast, spite, undoing] = rivals_[index];
      if (forecast == nullptr || !forecast->touched().has(cell)) continue;
      const double earlier = Forecast::share(forecast->taken_by(cell, step));
      chance *= 1 - weights.trust * earlier;
      denied += weights.contest * (Forecast::share(forecast->taken_by(cell, horizon)) - earlier);
      const Forecast::Guesses newly = forecast->spoilt_by(cell, step) & ~spoilt[index];
      spoilt[index] |= newly;
      if (newly != 0) denied += spite * forecast->stake(newly);
    }
    gained += chance;
    if (gain > 1) {
      const Bitboard region = uncounted - walk.neutral - walked;
      uncounted = walk.neutral;
      gained += std::min(gain - 1, enough_) * chance_to_keep(region, walked, step_of, step);
    }
    const double score = (gained + denied + baseline_) / (step + weights.overhead);
    if (score > best.score) best = {score, gained + denied, step};
  }
  if (whole) return {0, gained + denied, step};
  if (best.steps == 0) return best;

  if (weights.voronoi != 0) {
    const int change = voronoi_count(state_, seat_, path[best.steps - 1]) - voronoi_now_;
    best.score =
        std::max(1e-9, best.score + weights.voronoi * change / (best.steps + weights.overhead));
  }
  if (path.front() == weights.ahead) best.score *= 1 + weights.momentum;
  return best;
}

// The guesses end after a plan or two, and rivals go on taking what lies near them.
double Planner::chance_to_find(Cell cell, int step) const {
  constexpr double half_gone = 25;
  if (weights_.erosion == 0) return 1;
  const int late = std::max(0, step - nearest_rival_[index_of(cell)]);
  return 1 - weights_.erosion * late / (late + half_gone);
}

// The more rounds a rival has to spare, the likelier it is to spoil the fill on purpose. Three
// counts of spare rounds are blended: going now to the region's edge, going there after its own
// plan, and going now to the region's middle.
double Planner::chance_of_raid(const Rival& rival, const Bitboard& region, int step,
                               int spare) const {
  const RouteWeights& weights = weights_;
  if (weights.commitment == 0 && weights.depth == 0) {
    return weights.hostility * spare / (spare + weights.reaction);
  }
  const auto risk_of = [](double rounds, double half) {
    return rounds <= 0 ? 0 : rounds / (rounds + half);
  };
  const Box box = Box::around(region);
  double risk = risk_of(spare, weights.reaction);
  if (rival.forecast != nullptr) {
    // With no plan to give up, it reacts sooner.
    double once_free = 0;
    for (const Forecast::End& end : rival.forecast->ends()) {
      once_free += risk_of(step + 1 - end.step - box.steps_from(end.cell), weights.reaction / 3);
    }
    risk = std::lerp(risk, once_free / Forecast::guess_count, weights.commitment);
  }
  // The middle is further, so this is scaled up to leave the mean risk about the same.
  const double deep = 1.2 * risk_of(step + 1 - box.steps_to_middle(rival.pawn), weights.reaction);
  return std::min(0.95, weights.hostility * std::lerp(risk, deep, weights.depth));
}

double Planner::chance_to_keep(const Bitboard& region, const Bitboard& walked,
                               const StepOfCell& step_of, int step) const {
  constexpr int half_as_tempting = 50;
  const int size = region.count();
  const Bitboard wall = region.grown() & walked;
  double chance = 1;
  for (const Rival& rival : rivals_) {
    const auto& [pawn, forecast, spite, undoing] = rival;
    chance *= 1 - undoing * size / (size + half_as_tempting);
    const int spare = step + 1 - distance(pawn, region);
    if (spare < 0) continue;
    chance *= 1 - chance_of_raid(rival, region, step, spare);
    if (forecast == nullptr) continue;
    Forecast::Guesses crossing = 0;
    const Forecast& guesses = *forecast;
    (region & guesses.touched()).for_each([&](Cell cell) {
      crossing |= guesses.taken_by(cell, step);
    });
    (wall & guesses.touched()).for_each([&](Cell cell) {
      crossing |= guesses.taken_by(cell, step_of[index_of(cell)]);
    });
    chance *= 1 - weights_.trust * Forecast::share(crossing);
  }
  return chance;
}

Plan Planner::plan_of(const Route& route) const {
  Steps steps;  // NOLINT(*-member-init)
  Plan plan{route, rate(route.trace(pawn_, steps))};
  plan.route.cut(pawn_, plan.rating.steps);
  return plan;
}

Plan Planner::anneal(Plan plan, int budget, Random& random) const {
  constexpr double first_tolerance = 0.04;
  Plan best = plan;
  for (int left = budget; left > 0; --left) {
    Route route = plan.route.mutated(pawn_, random);
    if (random.chance(0.3)) route = route.mutated(pawn_, random);
    const Plan next = plan_of(route);
    const double tolerance = first_tolerance * left / budget * random.fraction();
    if (next.rating.score >= plan.rating.score * (1 - tolerance)) plan = next;
    if (next.rating.score > best.rating.score) best = next;
  }
  return best;
}

Plan Planner::search(const Route& start, int budget, Random& random,
                     const std::function<bool()>& out_of_time) const {
  constexpr int routes_in_a_run = 300;
  const int runs = std::max(2, budget / routes_in_a_run);
  const int each = budget / runs;
  Plan best = anneal(plan_of(start), each, random);
  for (int run = 1; run < runs && !out_of_time(); ++run) {
    Plan fresh;
    for (int sample = 0; sample < each / 3; ++sample) {
      const Plan drawn = plan_of(Route::random(pawn_, state_.neutral, random));
      if (drawn.rating.score > fresh.rating.score) fresh = drawn;
    }
    fresh = anneal(fresh, each - each / 3, random);
    if (fresh.rating.score > best.rating.score) best = fresh;
  }
  return best;
}

}  // namespace landgrab::bttc
