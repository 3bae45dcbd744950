#include "voronoi/encoding.hpp"

#include <algorithm>
#include <numbers>

namespace landgrab::voronoi {
namespace {

/// One for each id that the game can give out.
int slots_in(const Rules& rules) { return rules.spawned_by(rules.days); }

}  // namespace

Tensor Encoding::action(const State& state) {
  using std::numbers::pi;
  return Tensor::of<Action>("action", {slots_in(state.rules()), 2}, -pi, pi);
}

std::vector<Tensor> Encoding::observation(const State& state) {
  const Rules& rules = state.rules();
  const int slots = slots_in(rules);
  return {Tensor::of<std::int8_t>("territory", {rules.size, rules.size}, nobody, seats - 1),
          Tensor::of<float>("units", {seats, slots, 2}, 0, rules.size),
          Tensor::of<std::int8_t>("alive", {seats, slots}, 0, 1),
          Tensor::of<std::int32_t>("scores", {seats}, 0, rules.days * rules.size * rules.size),
          Tensor::of<std::int32_t>("day", {1}, 1, rules.days)};
}

void Encoding::observe(const State& state, int /*seat*/, std::span<void* const> arrays) {
  const int slots = slots_in(state.rules());
  auto* units = static_cast<float*>(arrays[1]);
  auto* alive = static_cast<std::int8_t*>(arrays[2]);
  state.territory().write_bytes(static_cast<char*>(arrays[0]), state.rules().size, nobody);
  std::fill_n(units, 2 * seats * slots, 0.0F);
  std::fill_n(alive, seats * slots, std::int8_t{0});
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : state.armies()[seat]) {
      const int slot = seat * slots + unit.id - 1;
      units[2 * slot] = static_cast<float>(unit.x);
      units[2 * slot + 1] = static_cast<float>(unit.y);
      alive[slot] = 1;
    }
    static_cast<std::int32_t*>(arrays[3])[seat] = static_cast<std::int32_t>(state.totals()[seat]);
  }
  *static_cast<std::int32_t*>(arrays[4]) = state.day();
}

void Encoding::decode(const State& state, int seat, std::span<const Action> action, Moves& moves) {
  moves.clear();
  for (const Unit& unit : state.armies()[seat]) {
    moves.push_back({action[2 * unit.id - 2], action[2 * unit.id - 1]});
  }
}

}  // namespace landgrab::voronoi
