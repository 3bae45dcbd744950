#include "voronoi/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numbers>
#include <utility>

namespace landgrab::voronoi {
namespace {

constexpr int squad_feature_count = 12;
constexpr int game_feature_count = 3 + 3 * seats;
constexpr int choice_count = Features::directions + 1;
constexpr double direction_angle = 2 * std::numbers::pi / Features::directions;

/// (x, y) after the quarter turns that bring the seat's home to (0, 0). `far` is the far edge.
template <class Number>
std::pair<Number, Number> as_seen_by(int seat, Number x, Number y, Number far) {
  switch (seat) {
    case 0: return {x, y};
    case 1: return {far - y, x};
    case 2: return {far - x, far - y};
    default: return {y, far - x};
  }
}

/// The units of one squad, as indices into the army from `first` up to `end`.
struct SquadRange {
  SquadRange(const Army& army, int squad) {
    const auto units = static_cast<int>(army.size());
    const int count = std::min(units, Features::squads);
    if (squad >= count) return;
    first = squad * units / count;
    end = (squad + 1) * units / count;
  }

  int size() const { return end - first; }

  int first = 0;
  int end = 0;
};

/// Sets each byte of `plane` to whether that of `owners` is `value`, 8 at a time. `owners` holds
/// values up to 4, and at least 8 of them.
void write_matches(const char* owners, int count, int value, std::int8_t* plane) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  for (int next = 0; next < count; next += 8) {
    const int first = std::min(next, count - 8);
    std::uint64_t word = 0;
    std::memcpy(&word, owners + first, sizeof word);
    word = ~((word ^ value * ones) + 0x7F * ones) >> 7 & ones;
    std::memcpy(plane + first, &word, sizeof word);
  }
}

void write_feature_planes(const State& state, int seat, std::int8_t* planes) {
  const int size = state.rules().size;
  const int cells = size * size;
  const auto index_of = [&](Cell cell) {
    const auto [x, y] = as_seen_by(seat, cell.x, cell.y, size - 1);
    return x * size + y;
  };
  // The planes of the units are written last, so until then they can hold the owners.
  std::int8_t* units = planes + seats * cells;
  char* owners = reinterpret_cast<char*>(units);
  state.territory().write_bytes(owners, size, 0);
  if (seat != 0) {
    const char* from = std::exchange(owners, owners + cells);
    const int stride = index_of({0, 1}) - index_of({0, 0});
    for (int x = 0; x < size; ++x) {
      const int first = index_of({x, 0});
      for (int y = 0; y < size; ++y) owners[first + y * stride] = *from++;
    }
  }
  for (int number = 0; number < seats; ++number) {
    write_matches(owners, cells, 1 + (seat + number) % seats, planes + number * cells);
  }
  std::fill_n(units, seats * cells, std::int8_t{0});
  for (int number = 0; number < seats; ++number) {
    for (const Unit& unit : state.armies()[(seat + number) % seats]) {
      units[number * cells + index_of(unit.cell())] = 1;
    }
  }
}

/// Finds the unit that is nearest to a point.
class NearestUnitSearch {
 public:
  NearestUnitSearch(double x, double y) : x_(x), y_(y) {}

  void add(std::span<const Unit> units) {
    for (const Unit& unit : units) {
      const double dx = unit.x - x_;
      const double dy = unit.y - y_;
      if (dx * dx + dy * dy >= squared_) continue;
      squared_ = dx * dx + dy * dy;
      offset_ = {dx, dy};
    }
  }

  /// Writes the unit vector towards it, and its distance in board sides, which is at most 1.
  float* write(int seat, int size, float* next) const {
    const double distance = std::sqrt(squared_);
    const auto [dx, dy] = as_seen_by(seat, offset_.first, offset_.second, 0.0);
    *next++ = distance > 0 ? static_cast<float>(dx / distance) : 0;
    *next++ = distance > 0 ? static_cast<float>(dy / distance) : 0;
    *next++ = static_cast<float>(std::min(distance / size, 1.0));
    return next;
  }

 private:
  double x_;
  double y_;
  double squared_ = HUGE_VAL;
  std::pair<double, double> offset_;
};

void write_squad(const State& state, int seat, SquadRange squad, float* next) {
  const std::span army = state.armies()[seat];
  const auto size = static_cast<double>(state.rules().size);
  double x = 0;
  double y = 0;
  for (const Unit& unit : army.subspan(squad.first, squad.size())) {
    x += unit.x / squad.size();
    y += unit.y / squad.size();
  }
  NearestUnitSearch rival(x, y);
  for (int other = 1; other < seats; ++other) rival.add(state.armies()[(seat + other) % seats]);
  NearestUnitSearch ally(x, y);
  ally.add(army.first(squad.first));
  ally.add(army.subspan(squad.end));

  const auto [seen_x, seen_y] = as_seen_by(seat, x, y, size);
  // Multiples of the golden ratio spread evenly round the circle, which tells neighbours apart.
  const double phase = 2 * std::numbers::pi * std::numbers::phi * army[squad.first].id;
  const auto units = static_cast<double>(army.size());
  for (const double value :
       {1.0, squad.first / units, seen_x / size, seen_y / size, std::cos(phase), std::sin(phase)}) {
    *next++ = static_cast<float>(value);
  }
  ally.write(seat, state.rules().size, rival.write(seat, state.rules().size, next));
}

void write_game_features(const State& state, int seat, float* next) {
  const Rules& rules = state.rules();
  const double cells = rules.size * rules.size;
  const double days_left = rules.days - state.day();
  *next++ = static_cast<float>(days_left / rules.days);
  *next++ = static_cast<float>(std::min(days_left / rules.size, 1.0));
  *next++ = static_cast<float>((state.day() - 1) % rules.spawn) / static_cast<float>(rules.spawn);
  for (int number = 0; number < seats; ++number) {
    const int other = (seat + number) % seats;
    const auto total = static_cast<double>(state.totals()[other]);
    const auto units = static_cast<double>(state.armies()[other].size());
    *next++ = static_cast<float>(state.territory().cells[other] / cells);
    *next++ = static_cast<float>(std::min(total / (cells * rules.days), 1.0));
    *next++ = static_cast<float>(units / (units + Features::squads));
  }
}

}  // namespace

Tensor Features::action(const State& /*state*/) {
  return Tensor::of<std::int64_t>("action", {squads}, 0, directions);
}

std::vector<Tensor> Features::observation(const State& state) {
  const int size = state.rules().size;
  return {Tensor::of<std::int8_t>("planes", {2 * seats, size, size}, 0, 1),
          Tensor::of<float>("squads", {squads, squad_feature_count}, -1, 1),
          Tensor::of<float>("features", {game_feature_count}, 0, 1),
          Tensor::of<std::int8_t>("action_mask", {squads, choice_count}, 0, 1)};
}

void Features::observe(const State& state, int seat, std::span<void* const> arrays) {
  write_feature_planes(state, seat, static_cast<std::int8_t*>(arrays[0]));
  write_game_features(state, seat, static_cast<float*>(arrays[2]));
  for (int index = 0; index < squads; ++index) {
    const SquadRange squad(state.armies()[seat], index);
    float* row = static_cast<float*>(arrays[1]) + index * squad_feature_count;
    std::int8_t* mask = static_cast<std::int8_t*>(arrays[3]) + index * choice_count;
    std::fill_n(row, squad_feature_count, 0.0F);
    if (squad.size() > 0) write_squad(state, seat, squad, row);
    mask[0] = 1;
    std::fill_n(mask + 1, directions, static_cast<std::int8_t>(squad.size() > 0));
  }
}

void Features::decode(const State& state, int seat, std::span<const Action> action, Moves& moves) {
  moves.clear();
  for (int index = 0; index < squads; ++index) {
    const std::int64_t direction =
        (action[index] - 1 + (seats - seat) * directions / 4) % directions;
    const Move move{1, static_cast<double>(direction) * direction_angle};
    moves.insert(moves.end(), SquadRange(state.armies()[seat], index).size(),
                 action[index] == 0 ? Move{} : move);
  }
}

void Features::encode(const State& state, int seat, const Moves& moves,
                      std::span<std::int64_t> action) {
  for (int index = 0; index < squads; ++index) {
    const SquadRange squad(state.armies()[seat], index);
    double dx = 0;
    double dy = 0;
    for (int unit = squad.first; unit < squad.end && unit < std::ssize(moves); ++unit) {
      // The rules take such a move as a stay.
      if (!std::isfinite(moves[unit].distance) || !std::isfinite(moves[unit].angle)) continue;
      const double distance = std::clamp(moves[unit].distance, -1.0, 1.0) / squad.size();
      dx += distance * std::cos(moves[unit].angle);
      dy += distance * std::sin(moves[unit].angle);
    }
    action[index] = choice_for(seat, dx, dy);
  }
}

int Features::choice_for(int seat, double dx, double dy) {
  const auto [seen_x, seen_y] = as_seen_by(seat, dx, dy, 0.0);
  const auto direction =
      static_cast<int>(std::lround(std::atan2(seen_y, seen_x) / direction_angle));
  return std::hypot(dx, dy) < 0.5 ? 0 : 1 + (direction + directions) % directions;
}

std::pair<int, int> Features::units_of(const Army& army, int squad) {
  const SquadRange range(army, squad);
  return {range.first, range.end};
}

}  // namespace landgrab::voronoi
