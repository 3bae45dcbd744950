#include "bots/voronoi/grandmaster/endgame_search.hpp"

#include <algorithm>
#include <utility>

#include "bots/voronoi/grandmaster/waypoint_planner.hpp"

namespace landgrab::voronoi {
namespace {

/// As shares of the board's side: the days that the endgame lasts, the first day on which it may
/// begin, and the days that a rollout covers.
constexpr double endgame_length = 0.8;
constexpr double endgame_start = 0.3;
constexpr double endgame_horizon = 0.12;
/// A rollout's time grows with all the units on the board.
constexpr std::size_t most_endgame_units = 500;
/// The cells a day that a unit must gain by leaving its goal. Half as many keep it away.
constexpr double least_target_gain = 4;

bool is_endgame(const State& state) {
  const Rules& rules = state.rules();
  std::size_t units = 0;
  for (const Army& army : state.armies()) units += army.size();
  return units <= most_endgame_units && state.day() >= endgame_start * rules.size &&
         rules.days - state.day() <= endgame_length * rules.size;
}

}  // namespace

void EndgameSearch::set_up(const View& view, const MovePredictor& predictor,
                           const UnitPlans& plans) {
  Rules rules = view.state.rules();
  seat_ = view.seat;
  horizon_ = std::min(endgame_horizon * rules.size, rules.days - view.state.day() + 1.0);

  Armies armies;
  const auto add = [&](int seat, Point place) {
    armies[seat].push_back({static_cast<int>(armies[seat].size()), place.x, place.y});
  };
  starts_.clear();
  for (const UnitPlan& plan : plans.units) {
    add(seat_, plan.place);
    starts_.push_back(plan.place);
  }
  scenarios_ = {};
  for (int seat = 0; seat < seats; ++seat) {
    for (const MovePredictor::Track& track : predictor.tracks(seat)) {
      add(seat, track.place);
      const auto cell_after = [&](double days) {
        return within_board(track.place + track.drift * days, rules.size).cell();
      };
      for (int stage = 0; stage < stages; ++stage) {
        const double days = horizon_ * (stage + 1) / stages;
        scenarios_[0][stage][seat].push_back(cell_after(std::min(days, track.range / 2)));
        scenarios_[1][stage][seat].push_back(cell_after(days));
      }
    }
  }
  // No recruit would reach the front before the horizon, so none spawns.
  rules.days = rules.spawn = 2 * stages;
  state_.emplace(rules, 1, armies);
}

double EndgameSearch::rollout(const Scenario& scenario) {
  SearchState& state = *state_;
  for (int stage = 0; stage < stages; ++stage) {
    const double days = horizon_ * (stage + 1) / stages;
    for (int seat = 0; seat < seats; ++seat) {
      destinations_[seat].clear();
      for (const Unit& unit : state.armies()[seat]) {
        destinations_[seat].push_back(
            seat == seat_ ? advanced(starts_[unit.id], targets_[unit.id], days).cell()
                          : scenario[stage][seat][unit.id]);
      }
    }
    state.play_day(destinations_);
  }
  const Score score = state.totals()[seat_];
  while (state.depth() > 0) state.undo();
  return static_cast<double>(score) / stages;
}

double EndgameSearch::mean_cells() { return (rollout(scenarios_[0]) + rollout(scenarios_[1])) / 2; }

bool EndgameSearch::try_target(int unit, Point target, double required_gain) {
  const Point before = std::exchange(targets_[unit], target);
  const double cells = mean_cells();
  if (cells < best_cells_ + required_gain) {
    targets_[unit] = before;
    return false;
  }
  best_cells_ = cells;
  return true;
}

void EndgameSearch::plan(const View& view, const MovePredictor& predictor, const UnitPlans& plans,
                         int tries, Intents& intents) {
  if (tries == 0 || plans.searched.empty() || !is_endgame(view.state)) {
    for (Intent& intent : intents) intent.target.reset();
    return;
  }
  set_up(view, predictor, plans);
  const auto in_reach = [&](int unit, Point place) {
    return within_board(advanced(starts_[unit], place, horizon_), view.state.rules().size);
  };
  const auto usual_target = [&](int unit) {
    const UnitPlan& plan = plans.units[unit];
    return in_reach(unit, plan.course ? plan.place + (*plan.course - plan.place) * horizon_
                                      : intents[unit].goal);
  };
  const auto units = static_cast<int>(intents.size());
  targets_.clear();
  for (int unit = 0; unit < units; ++unit)
    targets_.push_back(intents[unit].target.value_or(usual_target(unit)));
  best_cells_ = mean_cells();

  const auto searched = static_cast<int>(plans.searched.size());
  for (int done = 0; done < tries; ++done) {
    // The lesser of two draws favours the units that are nearest to an enemy.
    const int draw = random_.below(searched);
    const int unit = plans.searched[std::min(draw, random_.below(searched))];
    // By turns anywhere in reach, and beside the target so far.
    const Point direction = random_direction(random_);
    const Point place = done % 2 == 0
                            ? starts_[unit] + direction * random_.uniform(3, 1.3 * horizon_ + 3)
                            : targets_[unit] + direction * random_.uniform(1, 5);
    std::optional<Point>& target = intents[unit].target;
    if (try_target(unit, in_reach(unit, place), target ? 1 : least_target_gain))
      target = targets_[unit];
  }
  for (int unit = 0; unit < units; ++unit) {
    if (intents[unit].target && try_target(unit, usual_target(unit), -least_target_gain / 2))
      intents[unit].target.reset();
  }
}

}  // namespace landgrab::voronoi
