#include "bots/voronoi/grandmaster/rush_search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <utility>

#include "bots/voronoi/common/unit_plans.hpp"

namespace landgrab::voronoi {
namespace {

/// With more units, or more recruits during a walk along the board, the network does better than a
/// plan.
constexpr int most_defenders = 6;
constexpr int most_recruits = 4;
/// A rollout's time grows with all the units on the board.
constexpr int most_units = 120;
/// As a share of the board's side: a little more than a neighbour's walk to our home.
constexpr double rush_horizon = 1.1;
/// What a unit that outlives the rollout is worth, as a share of the board.
constexpr double survivor_share = 0.05;
/// A unit leaves its route to the network when an enemy that may react is this near.
constexpr double reaction_range = 8;

/// No rusher is taken to chase a unit that is further away.
constexpr double widest_chase = 20;

using Places = RushSearch::Places;

/// The nearer a unit is to home, the wider of it a rush may aim.
bool heads_for(const SceneTracker::Track& track, Point home, int size) {
  const Point way = home - track.place;
  const double range = way.length();
  if (range < 1) return true;
  const double speed = track.last_step.length();
  const double least_cosine = range < 0.5 * size ? 0.9 : 0.995;
  return speed > 0.5 && dot(way, track.last_step) > least_cosine * range * speed;
}

bool is_rushing(const SceneTracker::Track& track, Point home, int size) {
  const double range = distance(track.place, home);
  return range < 0.8 * size && (range < 1 || track.steadiness > 0.9) &&
         heads_for(track, home, size);
}

/// The place of the nearest unit of another seat, if one is within the range.
std::optional<Point> prey_of(const Places& places, int seat, Point hunter, double range) {
  std::optional<Point> prey;
  double least = range * range;
  for (int other = 0; other < seats; ++other) {
    for (const auto& [id, place] : places[other]) {
      const double squared = dot(place - hunter, place - hunter);
      if (other == seat || squared >= least) continue;
      least = squared;
      prey = place;
    }
  }
  return prey;
}

/// Adds the recruits, and removes the units that are lost.
void follow_armies(const Armies& armies, Places& places) {
  for (int seat = 0; seat < seats; ++seat) {
    const Army& army = armies[seat];
    for (const Unit& unit : army) places[seat].try_emplace(unit.id, place_of(unit));
    if (places[seat].size() == army.size()) continue;
    std::erase_if(places[seat], [&](const auto& each) {
      return !std::ranges::binary_search(army, each.first, {}, &Unit::id);
    });
  }
}

Places places_in(const Armies& armies) {
  Places places;
  follow_armies(armies, places);
  return places;
}

}  // namespace

// A step towards a unit that stands in the way home shows nothing.
void RushSearch::observe_chases(const SceneTracker& tracker) {
  const Point home = centre_of(rules_.home(seat_));
  for (int seat = 0; seat < seats; ++seat) {
    chasers_[seat].clear();
    if (!rushes_[seat]) continue;
    double& range = chase_ranges_[seat];
    for (const SceneTracker::Track& track : tracker.tracks(seat)) {
      const Point from = track.place - track.last_step;
      const std::optional<Point> prey = prey_of(yesterday_, seat, from, widest_chase);
      if (!prey || track.last_step.length() < 0.5) continue;
      const bool chased = distance(advanced(from, *prey), track.place) < 0.1;
      if (chased) chasers_[seat].insert(track.id);
      if (distance(advanced(from, *prey), advanced(from, home)) < 0.3) continue;
      const double apart = distance(from, *prey);
      range = chased ? std::max(range, apart) : std::min(range, apart);
    }
  }
}

void RushSearch::forecast_enemies(const View& view, const SceneTracker& tracker) {
  const Point home = centre_of(rules_.home(seat_));
  for (int seat = 0; seat < seats; ++seat) {
    enemies_[seat].clear();
    if (seat == seat_) continue;
    const auto walk = [&](int id, Point from, Point to, int delay) {
      Route& places = enemies_[seat][id];
      for (int day = 0; day < horizon_; ++day)
        places.push_back(advanced(from, to, std::max(0, day + 1 - delay)));
    };
    const Point theirs = centre_of(rules_.home(seat));
    for (const SceneTracker::Track& track : tracker.tracks(seat)) {
      const bool comes = rushes_[seat] &&
                         (distance(track.place, theirs) == 0 || chasers_[seat].contains(track.id) ||
                          heads_for(track, home, rules_.size));
      const Point ahead = track.place + track.last_step * (track.steadiness * horizon_);
      walk(track.id, track.place, comes ? home : within_board(ahead, rules_.size), 0);
    }
    for (int delay = 1; delay <= horizon_; ++delay) {
      const int day = view.state.day() + delay;
      if (rules_.spawns_on(day))
        walk(rules_.spawned_by(day), theirs, rushes_[seat] ? home : theirs, delay);
    }
  }
}

Point RushSearch::enemy_step(const Places& places, int seat, int id, Point place) const {
  const double range = rushes_[seat] ? chase_ranges_[seat] : 0;
  const auto prey = range > 0 ? prey_of(places, seat, place, range) : std::nullopt;
  return advanced(place, prey.value_or(enemies_[seat].at(id).back()));
}

PerSeat<Moves> RushSearch::enemy_moves(const State& state) const {
  const Places places = places_in(state.armies());
  PerSeat<Moves> moves;
  for (int seat = 0; seat < seats; ++seat) {
    moves[seat].resize(places[seat].size());
    if (seat == seat_) continue;
    std::vector<Point> ends;
    for (const auto& [id, place] : places[seat])
      ends.push_back(enemy_step(places, seat, id, place));
    set_moves(state.armies()[seat], ends, moves[seat]);
  }
  return moves;
}

// A unit that is new to the plan stays where it is.
void RushSearch::extend_routes(const View& view) {
  const int today = view.state.day();
  std::map<int, Route> known = std::exchange(routes_, {});
  if (std::exchange(plan_day_, today) + 1 != today) known.clear();
  const auto extend = [&](int id, Point place) {
    Route& route = routes_[id] = std::move(known[id]);
    const Point last = route.empty() ? place : route.back();
    if (!route.empty()) route.erase(route.begin());
    route.resize(horizon_, last);
  };
  for (const Unit& unit : view.army()) extend(unit.id, place_of(unit));
  for (int id = rules_.spawned_by(today) + 1; id <= rules_.spawned_by(today + horizon_); ++id)
    extend(id, centre_of(rules_.home(seat_)));
}

Point RushSearch::draw_target(Point old, int day) {
  const auto around = [&](Point middle, double range) {
    const Point offset = heading(random_.uniform(0, 2 * std::numbers::pi));
    return within_board(middle + offset * (range * random_.fraction()), rules_.size);
  };
  const double kind = random_.fraction();
  if (kind < 0.25) return around(old, 0.1 * rules_.size);
  if (kind < 0.35) return around(centre_of(rules_.home(seat_)), 3);
  if (kind < 0.45) return centre_of(rules_.home(random_.below(seats)));
  const auto& army = enemies_[(seat_ + random_.between(1, seats - 1)) % seats];
  if (kind < 0.65 || army.empty())
    return {random_.uniform(0, rules_.size - 1), random_.uniform(0, rules_.size - 1)};
  // The oldest enemies are the nearest.
  const int count = static_cast<int>(army.size());
  const int first_draw = random_.below(count);
  const Route& places = std::next(army.begin(), std::min(first_draw, random_.below(count)))->second;
  return around(places[random_.between(day, horizon_ - 1)], 0.25 * rules_.size);
}

void RushSearch::change(Route& route) {
  const int first = random_.chance(0.4) ? 0 : random_.below(horizon_);
  const int end = random_.chance(0.3) ? horizon_ : random_.between(first + 1, horizon_);
  std::fill(route.begin() + first, route.begin() + end, draw_target(route[first], first));
}

RushSearch::Outcome RushSearch::rollout(const View& view) {
  SearchState& state = *state_;
  Places places = places_in(view.state.armies());
  PerSeat<std::vector<Point>> ends;
  PerSeat<SearchState::Destinations> cells;
  bool loses_army = false;
  for (int day = 0; day < horizon_; ++day) {
    follow_armies(state.armies(), places);
    for (int seat = 0; seat < seats; ++seat) {
      ends[seat].clear();
      for (const auto& [id, place] : places[seat]) {
        ends[seat].push_back(seat == seat_ ? advanced(place, routes_.at(id)[day])
                                           : enemy_step(places, seat, id, place));
      }
    }
    for (int seat = 0; seat < seats; ++seat) {
      cells[seat].clear();
      for (auto& [id, place] : places[seat]) {
        place = ends[seat][cells[seat].size()];
        cells[seat].push_back(place.cell());
      }
    }
    state.play_day(cells);
    loses_army |= state.armies()[seat_].empty();
  }
  double units = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const double weight = seat == seat_ ? 1 : rushes_[seat] ? -0.3 : 0;
    units += weight * static_cast<double>(state.armies()[seat].size());
  }
  const double days_after = std::min(rules_.days - state.day() + 1, rules_.size);
  const double outlook =
      0.3 * state.territory().cells[seat_] + survivor_share * rules_.size * rules_.size * units;
  const double worth = static_cast<double>(state.totals()[seat_]) + days_after * outlook;
  while (state.depth() > 0) state.undo();
  return {worth, loses_army};
}

bool RushSearch::observe(const View& view, const SceneTracker& tracker) {
  rules_ = view.state.rules();
  seat_ = view.seat;
  horizon_ =
      std::min(rules_.days - view.state.day() + 1, static_cast<int>(rush_horizon * rules_.size));
  if (std::ssize(view.army()) > most_defenders || rules_.size > most_recruits * rules_.spawn ||
      tracker.scene().count() > most_units || std::ranges::max(tracker.scene().armies) > most_units)
    return false;
  const Point home = centre_of(rules_.home(seat_));
  if (rush_day_ + 1 != view.state.day()) rushes_ = {};
  observe_chases(tracker);
  yesterday_ = places_in(view.state.armies());
  for (int seat = 0; seat < seats; ++seat) {
    rushes_[seat] =
        seat != seat_ && std::ranges::any_of(tracker.tracks(seat), [&](const auto& track) {
          return is_rushing(track, home, rules_.size) || chasers_[seat].contains(track.id);
        });
  }
  if (rushes_ == PerSeat<bool>{}) return false;
  rush_day_ = view.state.day();
  forecast_enemies(view, tracker);
  return true;
}

Courses RushSearch::plan(const View& view, const SceneTracker& tracker, int tries) {
  extend_routes(view);
  state_.emplace(view.state);
  Outcome best = rollout(view);
  // A plan that holds needs only polishing.
  for (int done = 0; done < (best.loses_army ? tries : tries / 4); ++done) {
    const std::map<int, Route> before = routes_;
    // One unit often cannot leave its post unless another takes it.
    do {
      const int count = static_cast<int>(routes_.size());
      const int first_draw = random_.below(count);
      change(std::next(routes_.begin(), std::min(first_draw, random_.below(count)))->second);
    } while (random_.chance(0.3));
    const Outcome outcome = rollout(view);
    if (outcome.worth < best.worth) {
      routes_ = before;
    } else {
      best = outcome;
    }
  }

  Courses courses;
  const Scene& scene = tracker.scene();
  for (const SceneTracker::Track& track : tracker.tracks(seat_)) {
    const SceneUnit& enemy = scene.units[scene.around[track.in_scene].nearest_enemy];
    const bool may_react =
        !rushes_[enemy.seat] && enemy.steadiness < 0.5 && track.to_enemy.length() < reaction_range;
    courses.emplace_back(advanced({}, routes_.at(track.id).front() - track.place));
    if (may_react) courses.back().reset();
  }
  return courses;
}

}  // namespace landgrab::voronoi
