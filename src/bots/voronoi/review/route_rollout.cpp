#include "bots/voronoi/review/route_rollout.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace landgrab::voronoi {
namespace {

/// How far a unit may be from its route, along each axis, and the chance that it is a day late.
constexpr double route_jitter = 0.5;
constexpr double chance_of_delay = 0.25;
/// Beyond the rollout, a difference in cells is taken to halve in so many days, as units fill gaps.
constexpr double half_life_in_days = 7;
/// Beyond the rollout, an army that is 1% larger is taken to hold this many per cent more of a
/// quarter of the board.
constexpr double army_elasticity = 0.4;
constexpr int dodges_per_day = 2;

State after_changed_moves(const RecordedRoutes& record, int day, const Army& moved) {
  Armies armies = record.day(day).moved;
  armies[record.seat()] = moved;
  return {record.rules(), day, armies};
}

int days_ahead_on(const RecordedRoutes::Route& route, int day, Point place) {
  // A later place must be clearly nearer, or a unit would skip a detour that is no part of this
  // day.
  constexpr double margin = 0.5;
  int best = 0;
  for (int ahead = 1; ahead <= 2; ++ahead) {
    const double gain =
        distance(place, route.on(day + best)) - distance(place, route.on(day + ahead));
    if (gain > margin) best = ahead;
  }
  return best;
}

}  // namespace

const std::array<Move, 9>& basic_moves() {
  static const std::array<Move, 9> moves = [] {
    std::array<Move, 9> all{};
    for (int way = 1; way <= 8; ++way) all[way] = {1, way * std::numbers::pi / 4};
    return all;
  }();
  return moves;
}

std::vector<std::size_t> nearest_units(const Army& army, Point place, std::size_t count) {
  std::vector<std::size_t> indices(army.size());
  std::iota(indices.begin(), indices.end(), 0);
  count = std::min(count, indices.size());
  std::ranges::partial_sort(
      indices, indices.begin() + static_cast<std::ptrdiff_t>(count), {},
      [&](std::size_t index) { return std::pair(distance(place, place_of(army[index])), index); });
  indices.resize(count);
  return indices;
}

RouteRollout::RouteRollout(const RecordedRoutes& record, int day, const Army& moved,
                           std::optional<Seed> seed)
    : record_(record),
      first_day_(day),
      seed_(seed),
      state_(after_changed_moves(record, day, moved)),
      morning_(state_),
      days_ahead_(moved.empty() ? 0 : moved.back().id + 1) {
  for (const Unit& unit : moved) {
    if (const auto* route = route_to_follow(record.seat(), unit.id)) {
      days_ahead_[unit.id] = days_ahead_on(*route, day, place_of(unit));
    }
  }
  state_.finish_day(moves_, day_);
  note_losses();
}

void RouteRollout::play(int days, Bot<Voronoi>* stand_in) {
  has_stand_in_ = stand_in != nullptr;
  for (; days > 0 && state_.day() < record_.rules().days; --days) {
    state_.begin_day();
    for (int seat = 0; seat < seats; ++seat) {
      moves_[seat].clear();
      const Army& army = state_.armies()[seat];
      if (has_stand_in_ && seat == record_.seat() && !army.empty()) {
        Notes unread;
        stand_in->act({seat, state_, day_, {}, std::chrono::hours(1000)}, moves_[seat], unread);
      } else {
        for (const Unit& unit : army) moves_[seat].push_back(next_move(seat, unit));
      }
    }
    finish_day();
  }
}

void RouteRollout::finish_day() {
  morning_ = state_;
  state_.finish_day(moves_, day_);
  const int seat = record_.seat();
  const Army& army = morning_.armies()[seat];
  for (int dodges = 0; dodges < dodges_per_day && own_losses() > 0; ++dodges) {
    const Loss loss = *std::ranges::find(day_.losses, seat, &Loss::seat);
    const Point danger = loss.cause == Cause::home_lost
                             ? centre_of(record_.rules().home(seat))
                             : place_of(*std::ranges::find(army, loss.id, &Unit::id));
    const std::vector<std::size_t> nearest = nearest_units(army, danger, 2);
    if (std::ranges::none_of(nearest, [this](std::size_t index) { return dodge(index); })) break;
  }
  note_losses();
}

bool RouteRollout::dodge(std::size_t index) {
  Move& move = moves_[record_.seat()][index];
  const Move planned = move;
  const auto losses = own_losses();
  const auto replay_day = [&](Move tried) {
    move = tried;
    state_ = morning_;
    state_.finish_day(moves_, day_);
    return own_losses() < losses;
  };
  if (std::ranges::any_of(basic_moves(), replay_day)) return true;
  replay_day(planned);
  return false;
}

std::ptrdiff_t RouteRollout::own_losses() const {
  return std::ranges::count(day_.losses, record_.seat(), &Loss::seat);
}

void RouteRollout::note_losses() {
  for (const Loss& loss : day_.losses) {
    if (loss.seat == record_.seat()) losses_.push_back({day_.number, loss});
  }
}

const RecordedRoutes::Route* RouteRollout::route_to_follow(int seat, int id) const {
  const RecordedRoutes::Route* route = record_.route_of(seat, id);
  return route != nullptr && route->last_day() > first_day_ ? route : nullptr;
}

Move RouteRollout::next_move(int seat, const Unit& unit) const {
  const RecordedRoutes::Route* route = route_to_follow(seat, unit.id);
  if (route == nullptr) return {};
  int day = state_.day();
  if (seat == record_.seat() && unit.id < std::ssize(days_ahead_)) day += days_ahead_[unit.id];
  Point offset;
  if (seed_) {
    // A unit draws the same numbers on each day, and in each rollout with this seed.
    Random random(*seed_ ^ (Seed{unit.id} * seats + seat));
    offset.x = random.uniform(-route_jitter, route_jitter);
    offset.y = random.uniform(-route_jitter, route_jitter);
    if (random.chance(chance_of_delay)) --day;
  }
  return move_towards(unit, within_board(route->on(day) + offset, record_.rules().size));
}

double RouteRollout::points() const {
  const Rules& rules = record_.rules();
  const int seat = record_.seat();
  // Being early or late on a route ends at its end, so only lost and saved units count from here.
  Armies armies = state_.armies();
  for (int owner = 0; owner < seats; ++owner) {
    if (has_stand_in_ && owner == seat) continue;
    for (Unit& unit : armies[owner]) {
      const RecordedRoutes::Route* route = route_to_follow(owner, unit.id);
      if (route == nullptr) continue;
      const Point place = route->on(state_.day());
      unit = {unit.id, place.x, place.y};
    }
  }
  Territory territory;
  territory.survey(armies, rules);
  const int days_left = rules.days - state_.day();
  const double fading = std::exp2(-1 / half_life_in_days);
  const double cell_days = (1 - std::pow(fading, days_left)) / (1 - fading);
  // The army's mean size over the days left. Five more keep the logarithm finite for an empty one.
  const double army =
      5.0 + static_cast<double>(armies[seat].size()) + days_left / (2.0 * rules.spawn);
  return static_cast<double>(state_.totals()[seat]) + cell_days * territory.cells[seat] +
         days_left * army_elasticity * rules.size * rules.size / seats * std::log(army);
}

}  // namespace landgrab::voronoi
