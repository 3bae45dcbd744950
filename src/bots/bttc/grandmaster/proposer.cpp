#include "bots/bttc/grandmaster/proposer.hpp"

#include <algorithm>
#include <utility>

#include "bots/bttc/grandmaster/value.hpp"

namespace landgrab::bttc {
namespace {

/// The usual weights are the champion's defaults.
RouteWeights weights_of_style(int style, int seats) {
  RouteWeights weights = seats == 2 ? duel_weights : crowd_weights;
  if (style == Proposer::bold) {
    weights.hostility *= 0.4;
    weights.overhead *= 2;
    weights.pace /= 2;
  } else if (style == Proposer::wary) {
    weights.hostility = 0.9;
    weights.reaction /= 3;
  } else if (style == Proposer::quick) {
    weights.overhead = 6;
    weights.contest = 0.6;
  } else if (style == Proposer::positional) {
    weights.voronoi = 0.1;
  }
  return weights;
}

/// Raids are common in a duel and rare otherwise, so the positional style tries the opposite.
double spite_of_style(int style, int seats) {
  if (style != Proposer::positional) return 0.5;
  return seats == 2 ? 0.1 : 1.5;
}

/// The living rivals. Their spites add up to 1, shared by each one's chance of finishing first.
std::vector<Rival> rivals_by_threat(const State& state, const PerSeat<const Forecast*>& forecasts) {
  const ValueModel& model = ValueModel::trained(state.seats);
  const PerSeat<float> chances =
      win_chances(model.predict_scores(state, ValueModel::features_of(Rollout(state, 0))),
                  state.seats, model.temperature(state.neutral.count()));
  double total = 1e-9;
  for (int seat = 1; seat < state.seats; ++seat) total += chances[seat];
  std::vector<Rival> rivals;
  for (int seat = 1; seat < state.seats; ++seat) {
    const Player& rival = state.players[seat];
    if (rival.alive) rivals.push_back({rival.pawn, forecasts[seat], chances[seat] / total, 0});
  }
  return rivals;
}

/// Among the last cells there are few loops to plan, and rollouts judge single steps well. So do
/// they when a rival shares our cell, where staying is an option too.
void add_single_steps(const State& state, std::vector<Candidate>& candidates) {
  constexpr int endgame_cells = 150;
  constexpr double handicap = 1.5;
  const Cell pawn = state.players[0].pawn;
  const bool shared = state.neutral.has(pawn);
  if (!shared && state.neutral.count() >= endgame_cells) return;
  const double prior = candidates.front().prior - handicap;
  for (const Cell step : {Cell{pawn.x - 1, pawn.y}, Cell{pawn.x + 1, pawn.y},
                          Cell{pawn.x, pawn.y - 1}, Cell{pawn.x, pawn.y + 1}, pawn}) {
    const bool is_new = std::none_of(candidates.begin(), candidates.end(),
                                     [&](const Candidate& each) { return each.path[0] == step; });
    if (is_new && on_grid(step) && (shared || step != pawn)) {
      candidates.push_back({{}, {step}, prior, 0});
    }
  }
}

}  // namespace

std::vector<Candidate> Proposer::propose(const State& state,
                                         const PerSeat<const Forecast*>& forecasts,
                                         const Candidate& current, int routes, Random& random,
                                         const std::function<bool()>& out_of_time) {
  // The share of the current plan's correction that it keeps from one round to the next.
  constexpr double memory = 0.8;
  const Cell pawn = state.players[0].pawn;
  const std::vector<Rival> rivals = rivals_by_threat(state, forecasts);
  const auto planner_of = [&](int style) {
    std::vector<Rival> weighted = rivals;
    for (Rival& rival : weighted) rival.spite *= spite_of_style(style, state.seats);
    return Planner(state, 0, weights_of_style(style, state.seats), std::move(weighted));
  };
  for (Route& route : routes_) route.follow(pawn);

  const Planner judge = planner_of(usual);
  Plan best = judge.search(current.route, routes, random, out_of_time);
  const Plan earlier = judge.search(routes_[usual], routes / 6, random, out_of_time);
  if (earlier.rating.score > best.rating.score) best = earlier;
  routes_[usual] = best.route;

  // A plan's prior is the cells that it gains beyond the best plan's rate. The formula is believed
  // by half at most, and less as the board fills.
  const double credit = 0.5 * std::min(1.0, state.neutral.count() / 300.0);
  std::vector<Candidate> candidates;
  const auto add = [&](const Route& route, const Path& path, double bonus) {
    if (path.empty()) return;
    for (Candidate& other : candidates) {
      if (other.path != path) continue;
      other.prior += bonus;
      return;
    }
    const RouteScore score = judge.rate(path, true);
    const double prior = credit * (score.cells - best.rating.score * score.steps);
    candidates.push_back({route, path, prior + bonus, 0});
  };
  add(best.route, best.path_from(pawn), 0);
  for (int style = usual + 1; style < style_count; ++style) {
    const Plan plan = planner_of(style).search(routes_[style], routes / 4, random, out_of_time);
    routes_[style] = plan.route;
    add(plan.route, plan.path_from(pawn), 0);
  }
  add(current.route, current.path, memory * current.correction);
  if (!candidates.empty()) add_single_steps(state, candidates);
  return candidates;
}

}  // namespace landgrab::bttc
