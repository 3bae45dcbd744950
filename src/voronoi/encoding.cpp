#include "voronoi/encoding.hpp"

#include <algorithm>
#include <numbers>

namespace landgrab::voronoi {
namespace {

int slots_in(const Settings& options) {
  const Rules rules = State(rules_from(options)).rules();
  return rules.spawned_by(rules.days);
}

}  // namespace

Tensor Encoding::action(const Settings& options) {
  using std::numbers::pi;
  return Tensor::of<Action>("moves", {slots_in(options), 2}, -pi, pi);
}

std::vector<Tensor> Encoding::observations(const Settings& options, int /*players*/) {
  const Rules rules = rules_from(options);
  const int slots = slots_in(options);
  return {Tensor::of<std::int8_t>("territory", {rules.size, rules.size}, nobody, seats - 1),
          Tensor::of<float>("units", {seats, slots, 2}, 0, rules.size),
          Tensor::of<std::int8_t>("alive", {seats, slots}, 0, 1),
          Tensor::of<std::int32_t>("scores", {seats}, 0, rules.days * rules.size * rules.size),
          Tensor::of<std::int32_t>("day", {1}, 1, rules.days)};
}

Encoding::Encoding(std::span<Tensor> observations, int game)
    : territory_(observations[0].part<std::int8_t>(game)),
      units_(observations[1].part<float>(game)),
      alive_(observations[2].part<std::int8_t>(game)),
      scores_(observations[3].part<std::int32_t>(game)),
      day_(observations[4].part<std::int32_t>(game)) {}

void Encoding::decode(const Referee& referee, int seat, std::span<const Action> action,
                      Moves& moves) {
  moves.clear();
  for (const Unit& unit : referee.state().armies()[seat]) {
    moves.push_back({action[2 * unit.id - 2], action[2 * unit.id - 1]});
  }
}

void Encoding::observe(const Referee& referee) {
  const State& state = referee.state();
  state.territory().write_bytes(reinterpret_cast<char*>(territory_.data()), state.rules().size,
                                nobody);
  std::ranges::fill(units_, 0.0F);
  std::ranges::fill(alive_, std::int8_t{0});
  for (int seat = 0; seat < seats; ++seat) {
    for (const Unit& unit : state.armies()[seat]) {
      const std::size_t slot = seat * alive_.size() / seats + unit.id - 1;
      units_[2 * slot] = static_cast<float>(unit.x);
      units_[2 * slot + 1] = static_cast<float>(unit.y);
      alive_[slot] = 1;
    }
    scores_[seat] = static_cast<std::int32_t>(state.totals()[seat]);
  }
  day_[0] = state.day();
}

}  // namespace landgrab::voronoi
