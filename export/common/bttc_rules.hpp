// clang-format off
#include "prelude.hpp"
#include "bttc/state.cpp"
#include "bttc/surround.cpp"
#include "bttc/geometry.cpp"
// clang-format on

#include <istream>
#include <string>

namespace landgrab::bttc {

/// Reads one round of CodinGame's input, in which we are seat 0. While `state.seats` is 0, it first
/// reads the number of opponents. Returns false at the end of the input. Throws InputError.
inline bool read_round(std::istream& input, State& state) {
  if (state.seats == 0) {
    int opponents = 0;
    if (!(input >> opponents)) return false;
    if (opponents < 1 || opponents >= max_seats) throw InputError("{} opponents", opponents);
    state.seats = opponents + 1;
  }
  input >> state.round;
  for (int seat = 0; seat < state.seats; ++seat) {
    Player& player = state.players[seat];
    input >> player.pawn.x >> player.pawn.y >> player.can_go_back;
    player.alive = on_grid(player.pawn);
    if (!player.alive) player.pawn = {};
  }
  std::string board;
  std::string row;
  for (int y = 0; y < height && input >> row; ++y) board += row;
  if (!input) return false;
  state.set_board(board);
  return true;
}

}  // namespace landgrab::bttc
