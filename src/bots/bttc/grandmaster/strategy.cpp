#include "bots/bttc/grandmaster/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

constexpr int shortest_rewind = 5;

/// Kept away from 0 and infinity, because an estimate near 0 or 1 is mostly noise.
double odds_of(double chance) { return (chance + 0.02) / (1.02 - chance); }

/// The routes that a search rates. A board that is nearly full has few that are worth rating.
int routes_for(const State& state, int budget) {
  const int routes = 200 + budget / 2;
  return static_cast<int>(routes * std::min(1.0, (state.neutral.count() + 50) / 500.0));
}

/// The rollouts for an estimate on which a BACK is decided.
int rollouts_to_compare(int budget) { return 24 + budget / 8; }

}  // namespace

Grandmaster::Decision Grandmaster::decide(const State& state, int budget,
                                          const std::function<bool()>& out_of_time) {
  out_of_time_ = out_of_time;
  rollouts_ = 0;
  history_.observe(state);
  advance_plan();
  const bool may_go_back = goes_back_ && state.players[0].can_go_back;
  const bool searches_rewinds =
      std::exchange(should_search_rewinds_, false) && may_go_back && !history_.just_rewound();

  // 1. Guess the rivals' paths.
  PlanRace race(state, static_cast<Seed>(random_.next()), out_of_time_);
  const int routes = routes_for(state, budget);
  const PerSeat<const Forecast*> forecasts = predict_rivals(routes, race);

  // 2. Propose plans, and race them. A round that also searches rewinds shares its budget.
  choose_plan(forecasts, routes, searches_rewinds ? budget / 4 : budget, race);
  Decision decision;
  decision.path = plan_.path;
  decision.target = plan_.path.empty() ? nearest_neutral(state) : plan_.path.front();

  // 3. Follow our chance of winning. If it has fallen far, search the rewinds in the next round.
  if (may_go_back) {
    const std::optional<double> chance = race.win_chance(
        plan_.path, searches_rewinds ? rollouts_to_compare(budget) : 12 + budget / 16);
    record_chance(chance.value_or(chances_.empty() ? 1.0 / state.seats : chances_.back()));
    if (searches_rewinds && chance) decision.rewind = choose_rewind(*chance, budget);
  }
  went_back_ = decision.rewind > 0;
  decision.rollouts = rollouts_ + race.rollouts_played();
  return decision;
}

void Grandmaster::advance_plan() {
  const Cell pawn = history_.ago(0).players[0].pawn;
  Path& path = plan_.path;
  if (went_back_ && !path.empty() && distance(pawn, path.front()) == 1) return;
  if (!history_.just_rewound() && !path.empty() && path.front() == pawn) {
    path.erase(path.begin());
  } else {
    path.clear();
  }
  plan_.route.follow(pawn);
}

PerSeat<const Forecast*> Grandmaster::predict_rivals(int routes, PlanRace& race) {
  const State& state = history_.ago(0);
  PerSeat<const Forecast*> forecasts{};
  for (int seat = 1; seat < state.seats; ++seat) {
    if (!state.players[seat].alive) continue;
    RivalPredictor& predictor = predictors_[seat];
    predictor.update(seat, history_, routes / (Forecast::guess_count * (state.seats - 1)),
                     state.seats > 2, random_, out_of_time_);
    forecasts[seat] = &predictor.forecast();
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      race.expect(seat, predictor.path(guess));
    }
    // In one scenario of five, the rival does something that we did not guess.
    race.expect(seat, {});
    race.expect(seat, {});
  }
  return forecasts;
}

void Grandmaster::choose_plan(const PerSeat<const Forecast*>& forecasts, int routes, int rollouts,
                              PlanRace& race) {
  std::vector<Candidate> candidates =
      proposer_.propose(history_.ago(0), forecasts, plan_, routes, random_, out_of_time_);
  if (candidates.empty()) {
    plan_ = {};
    return;
  }
  plan_ = race.run(candidates, rollouts);
  // What the plan must add to its prior to keep its lead over the formula's favourite.
  const Candidate& favourite = candidates.front();
  plan_.correction = std::max(0.0, plan_.worth() - favourite.worth()) +
                     std::max(0.0, favourite.prior - plan_.prior);
}

void Grandmaster::record_chance(double chance) {
  constexpr int rounds_between_searches = 3;
  // Stored estimates lag behind and leave out what a rewind gains from hindsight.
  constexpr double optimism = 1.3;
  chances_.resize(history_.length(), chance);
  chances_.push_back(chances_.empty() ? chance : (chances_.back() + chance) / 2);
  const int round = history_.ago(0).round;
  if (history_.length() < shortest_rewind ||
      std::abs(round - rewinds_searched_in_) < rounds_between_searches) {
    return;
  }
  const double then = chances_[history_.length() - best_past_round()];
  should_search_rewinds_ = is_worth_rewinding(std::min(1.0, optimism * then), chance);
}

/// How many rounds ago our chance was greatest, among the rounds that a BACK can reach.
int Grandmaster::best_past_round() const {
  const int longest = std::min(max_rewind, history_.length());
  const auto first = chances_.end() - 1 - longest;
  return longest -
         static_cast<int>(std::max_element(first, chances_.end() - shortest_rewind) - first);
}

// Spending the BACK gives up its use against a later misfortune, so it must multiply our odds by a
// factor. The factor falls to 1 as the board fills.
bool Grandmaster::is_worth_rewinding(double then, double now) const {
  const double factor = 1 + 7 * std::sqrt(history_.ago(0).neutral.count() / double{area});
  return odds_of(then) > factor * odds_of(now);
}

/// Searches a past round again, expecting the rivals to repeat their steps two times in three.
Grandmaster::Rewind Grandmaster::rate_rewind(int rounds, int budget) {
  State past = history_.ago(rounds);
  for (int seat = 1; seat < past.seats; ++seat) {
    past.players[seat].alive = history_.ago(0).players[seat].alive;
  }
  PlanRace race(past, static_cast<Seed>(random_.next()), out_of_time_);
  std::vector<Forecast> recorded(past.seats);
  PerSeat<const Forecast*> forecasts{};
  for (int seat = 1; seat < past.seats; ++seat) {
    if (!past.players[seat].alive) continue;
    const Path steps = history_.last_steps(seat, rounds);
    recorded[seat].clear();
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      recorded[seat].add_guess(guess, past, seat, steps);
    }
    forecasts[seat] = &recorded[seat];
    for (const Path& path : {steps, steps, Path{}}) race.expect(seat, path);
  }
  std::vector<Candidate> candidates =
      Proposer().propose(past, forecasts, {}, routes_for(past, budget), random_, out_of_time_);
  if (candidates.empty()) return {};
  Rewind rewind{rounds, race.run(candidates, budget / 6), 0};
  rewind.win_chance = race.win_chance(rewind.plan.path, rollouts_to_compare(budget)).value_or(0);
  rollouts_ += race.rollouts_played();
  return rewind;
}

/// Tries the longest rewind and the one to our best round. Returns 0 unless one is worth the BACK.
int Grandmaster::choose_rewind(double now, int budget) {
  // The plan's head start when it is raced again after the rewind, in cells.
  constexpr double hindsight = 2;
  rewinds_searched_in_ = history_.ago(0).round;
  should_search_rewinds_ = false;
  const int longest = std::min(max_rewind, history_.length());
  const int peak = best_past_round();
  Rewind best;
  for (const int rounds : {longest, peak > longest - shortest_rewind ? longest * 3 / 5 : peak}) {
    Rewind rewind = rate_rewind(rounds, budget);
    if (rewind.win_chance > best.win_chance) best = std::move(rewind);
  }
  if (!is_worth_rewinding(best.win_chance, now)) return 0;
  plan_ = best.plan;
  plan_.correction = hindsight;
  return best.rounds;
}

}  // namespace landgrab::bttc
