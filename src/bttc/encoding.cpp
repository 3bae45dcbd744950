#include "bttc/encoding.hpp"

#include <algorithm>

namespace landgrab::bttc {

Tensor Encoding::action(const State& /*state*/) {
  return Tensor::of<std::int64_t>("action", {}, 0, action_count - 1);
}

std::vector<Tensor> Encoding::observation(const State& state) {
  return {Tensor::of<std::int8_t>("territory", {width, height}, nobody, state.seats - 1),
          Tensor::of<std::int8_t>("pawns", {state.seats, 2}, 0, width - 1),
          Tensor::of<std::int8_t>("can_go_back", {state.seats}, 0, 1),
          Tensor::of<std::int32_t>("scores", {state.seats}, 0, area),
          Tensor::of<std::int32_t>("round", {1}, 1, last_round(state.seats) + 1)};
}

void Encoding::observe(const State& state, int /*seat*/, std::span<void* const> arrays) {
  auto* territory = static_cast<std::int8_t*>(arrays[0]);
  auto* pawns = static_cast<std::int8_t*>(arrays[1]);
  auto* can_go_back = static_cast<std::int8_t*>(arrays[2]);
  auto* scores = static_cast<std::int32_t*>(arrays[3]);
  if (round_ == 0) std::fill_n(territory, area, std::int8_t{nobody});
  // Most rounds take only the cells under the pawns.
  bool is_plain = round_ > 0 && state.round == round_ + 1;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player player = state.players[seat];
    if (is_plain && player.score == scores[seat] + 1) {
      territory[player.pawn.x * height + player.pawn.y] = static_cast<std::int8_t>(seat);
      drawn_.remove(player.pawn);
    }
    is_plain = is_plain && player.score <= scores[seat] + 1;
    pawns[2 * seat] = static_cast<std::int8_t>(player.pawn.x);
    pawns[2 * seat + 1] = static_cast<std::int8_t>(player.pawn.y);
    can_go_back[seat] = static_cast<std::int8_t>(player.can_go_back);
    scores[seat] = player.score;
  }
  *static_cast<std::int32_t*>(arrays[4]) = round_ = state.round;
  if (!is_plain) redraw(state, territory);
}

void Encoding::redraw(const State& state, std::int8_t* territory) {
  const auto draw = [&](const Bitboard& cells, int owner) {
    cells.for_each(
        [&](Cell cell) { territory[cell.x * height + cell.y] = static_cast<std::int8_t>(owner); });
  };
  draw(state.neutral - drawn_, nobody);
  for (int seat = 0; seat < state.seats; ++seat) draw(state.owned[seat] & drawn_, seat);
  drawn_ = state.neutral;
}

}  // namespace landgrab::bttc
