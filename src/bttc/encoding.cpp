#include "bttc/encoding.hpp"

#include <algorithm>

namespace landgrab::bttc {

Tensor Encoding::action(const Settings& /*options*/) {
  return Tensor::of<Action>("order", {}, 0, action_count - 1);
}

std::vector<Tensor> Encoding::observations(const Settings& /*options*/, int players) {
  return {Tensor::of<std::int8_t>("territory", {width, height}, nobody, players - 1),
          Tensor::of<std::int8_t>("pawns", {players, 2}, 0, width - 1),
          Tensor::of<std::int8_t>("can_go_back", {players}, 0, 1),
          Tensor::of<std::int32_t>("scores", {players}, 0, area),
          Tensor::of<std::int32_t>("round", {1}, 1, last_round(players) + 1)};
}

Encoding::Encoding(std::span<Tensor> observations, int game)
    : territory_(observations[0].part<std::int8_t>(game).data()),
      pawns_(observations[1].part<std::int8_t>(game).data()),
      can_go_back_(observations[2].part<std::int8_t>(game).data()),
      scores_(observations[3].part<std::int32_t>(game).data()),
      round_(observations[4].part<std::int32_t>(game).data()) {}

void Encoding::start() {
  drawn_ = Bitboard::full();
  std::fill_n(territory_, area, std::int8_t{nobody});
  *round_ = last_round(min_players) + 1;  // As after a rewind, the board is then compared in full.
}

void Encoding::observe(const Referee& referee) {
  const State& state = referee.state();
  // Most rounds take only the cells under the pawns.
  bool is_plain = state.round == *round_ + 1;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player player = state.players[seat];
    const int gain = player.score - scores_[seat];
    if (is_plain && gain == 1) {
      at(player.pawn) = static_cast<std::int8_t>(seat);
      drawn_.remove(player.pawn);
    }
    is_plain &= gain <= 1;
    pawns_[2 * seat] = static_cast<std::int8_t>(player.pawn.x);
    pawns_[2 * seat + 1] = static_cast<std::int8_t>(player.pawn.y);
    can_go_back_[seat] = static_cast<std::int8_t>(player.can_go_back);
    scores_[seat] = player.score;
  }
  *round_ = state.round;
  if (!is_plain) redraw(state);
}

void Encoding::redraw(const State& state) {
  (state.neutral - drawn_).for_each([&](Cell cell) { at(cell) = nobody; });
  for (int seat = 0; seat < state.seats; ++seat) {
    (state.owned[seat] & drawn_).for_each([&](Cell cell) {
      at(cell) = static_cast<std::int8_t>(seat);
    });
  }
  drawn_ = state.neutral;
}

}  // namespace landgrab::bttc
