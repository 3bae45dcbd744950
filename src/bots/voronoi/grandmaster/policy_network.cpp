#include "bots/voronoi/grandmaster/policy_network.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "bots/voronoi/unit_index.hpp"

namespace landgrab::voronoi {
namespace {

/// The largest army that thinning leaves.
constexpr std::size_t most_kept = 200;

Vector in_single_precision(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// For each unit, the unit that stands for it: the nearest to an enemy in its square. A square's
/// side grows with that distance.
std::vector<int> thin_out(const Armies& armies, int seat, Point home) {
  const Army& army = armies[seat];
  std::vector<int> leaders(army.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  if (std::ssize(army) <= largest_trained_army) return leaders;

  const Army enemies = enemies_of(armies, seat);
  const UnitIndex index(enemies);
  std::vector<double> ranges;
  for (const Unit& unit : army) {
    const Unit* enemy = index.nearest(place_of(unit));
    ranges.push_back(enemy == nullptr ? max_size : distance(place_of(unit), place_of(*enemy)));
  }
  std::vector<int> order = leaders;
  std::ranges::stable_sort(order, {}, [&](int unit) { return ranges[unit]; });
  const auto guard = static_cast<int>(nearest_unit(army, home) - army.data());
  for (int coarseness = 0;; ++coarseness) {
    std::map<std::tuple<int, int, int>, int> squares;
    for (const int unit : order) {
      if (unit == guard) continue;
      const int level = (coarseness + std::min(5, static_cast<int>(ranges[unit] / 2.5))) / 2;
      const Cell cell = army[unit].cell();
      leaders[unit] =
          squares.try_emplace({level, cell.x >> level, cell.y >> level}, unit).first->second;
    }
    if (squares.size() < most_kept) return leaders;
  }
}

}  // namespace

Point step_of(int action) {
  const Vector step = action == stay ? Vector{} : unit_heading(action);
  return {step.x, step.y};
}

Point mean_step(const Policy& policy) {
  Point mean;
  for (int action = 0; action < action_count; ++action)
    mean = mean + step_of(action) * policy[action];
  return mean;
}

void SceneTracker::measure_steps(const State& state) {
  if (state.day() != day_ + 1) yesterday_ = {};
  for (int seat = 0; seat < seats; ++seat) {
    last_steps_[seat].clear();
    for (const Unit& unit : state.armies()[seat]) {
      const auto old = std::ranges::lower_bound(yesterday_[seat], unit.id, {}, &Unit::id);
      const bool is_known = old != yesterday_[seat].end() && old->id == unit.id;
      last_steps_[seat].push_back(is_known ? place_of(unit) - place_of(*old) : Point{});
    }
  }
  yesterday_ = state.armies();
  day_ = state.day();
}

void SceneTracker::add_army(const State& state, int seat) {
  const Army& army = state.armies()[seat];
  const Point home = centre_of(state.rules().home(seat));
  const std::vector<int> leaders = thin_out(state.armies(), seat, home);
  // The scene divides by a unit's distance from the walls, which rounding must not make 0.
  const double last = state.rules().size - 1e-3;
  std::vector<int>& in_scene = in_scene_[seat];
  in_scene.resize(army.size());
  kept_[seat].clear();
  for (int index = 0; index < std::ssize(army); ++index) {
    if (leaders[index] != index) continue;
    kept_[seat].push_back(index);
    in_scene[index] = static_cast<int>(scene_.units.size());
    const Point place{std::min(army[index].x, last), std::min(army[index].y, last)};
    scene_.units.push_back(
        {in_single_precision(place), in_single_precision(last_step(seat, index)), seat});
  }
  for (int index = 0; index < std::ssize(army); ++index) in_scene[index] = in_scene[leaders[index]];
  if (army.empty()) scene_.units.push_back({in_single_precision(home), {}, seat});
  scene_.armies[seat] = std::min(static_cast<int>(army.size()), largest_trained_army);
  scene_.first[seat + 1] = static_cast<int>(scene_.units.size());
}

void SceneTracker::observe(const State& state) {
  measure_steps(state);
  scene_.units.clear();
  for (int seat = 0; seat < seats; ++seat) add_army(state, seat);
  const Rules& rules = state.rules();
  scene_.size = static_cast<float>(rules.size);
  scene_.days_left = rules.days - state.day() + 1;
  // Within the ranges of the training games.
  scene_.spawn = std::min(rules.spawn, 20);
  scene_.spawned = std::clamp(rules.spawned_by(state.day()), 1, 130);
  scene_.survey();
}

double SceneTracker::enemy_range(int seat, int index) const {
  const int unit = in_scene_[seat][index];
  return (scene_.units[scene_.around[unit].nearest_enemy].place - scene_.units[unit].place)
      .length();
}

NetworkOutput PolicyNetwork::evaluate(int seat, int index, const Prices& prices) const {
  NetworkInput input{};
  write_inputs(scene(), in_scene(seat, index), prices, input);
  return network_->evaluate(input);
}

float PolicyNetwork::value(int seat, int index, const Prices& prices) const {
  return pooled(evaluate(seat, index, prices), heading_count / direction_count + 1);
}

Policy PolicyNetwork::policy(int seat, int index, const Prices& prices) const {
  const NetworkOutput output = evaluate(seat, index, prices);
  constexpr int per_direction = heading_count / direction_count;
  Policy chances{};
  for (int action = 0; action < heading_count; ++action)
    chances[action] = output[action / per_direction][action % per_direction];
  chances[stay] = pooled(output, per_direction);
  softmax(chances, (1 << action_count) - 1);
  return chances;
}

}  // namespace landgrab::voronoi
