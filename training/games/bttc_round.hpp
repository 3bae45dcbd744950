#pragma once

#include "bots/bttc/grandmaster/board.hpp"
#include "bttc/surround.hpp"

namespace landgrab::bttc {

/// The part of State::step that follows the moves. Its file needs more than a GPU can compile.
inline void take_cells(Board& board) {
  State& state = board.state;
  const Bitboard was_neutral = state.neutral;
  PerSeat<bool> takes{};
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    int here = 0;
    for (const Player& other : state.players) here += other.alive && other.pawn == player.pawn;
    takes[seat] = player.alive && here == 1 && state.neutral.has(player.pawn);
    if (!takes[seat]) continue;
    state.neutral.remove(player.pawn);
    state.owned[seat].add(player.pawn);
  }
  for (int seat = 0; seat < state.seats; ++seat) {
    Player& player = state.players[seat];
    if (takes[seat])
      player.score += 1 + fill_surrounded(player.pawn, state.owned[seat], state.neutral);
  }
  board.update_columns(was_neutral);
}

}  // namespace landgrab::bttc
