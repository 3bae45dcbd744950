// Back to the Code's frames, which viewer/src/bttc draws.

#include "bttc/frame.hpp"

#include <cstdlib>

namespace landgrab::bttc {
namespace {

/// The seat whose pawn gets there before all others, or `nobody`.
int first_to_reach(const State& state, Cell cell) {
  int first = nobody;
  int least = area;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    const int steps = std::abs(player.pawn.x - cell.x) + std::abs(player.pawn.y - cell.y);
    if (!player.alive || steps > least) continue;
    first = steps < least ? seat : nobody;
    least = steps;
  }
  return first;
}

template <class SeatOf>
Frame::Layer layer_of(std::string_view name, const Bitboard& cells, SeatOf seat_of) {
  Frame::Layer layer{name, std::vector<std::uint8_t>(area)};
  cells.for_each([&](Cell cell) { layer.cells[index_of(cell)] = seat_of(cell) + 1; });
  return layer;
}

}  // namespace

Frame board_frame(const State& state) {
  Frame frame = Frame::of_owners(width, height, [&](Cell cell) { return state.owner(cell); });
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    frame.cells[seat] = player.score;
    if (player.alive) frame.pieces.push_back({seat, 1, player.pawn.x + 0.5, player.pawn.y + 0.5});
  }
  return frame;
}

Frame frame_of(const State& before, const State& state) {
  Frame frame = board_frame(state);
  Bitboard filled;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    if (!player.alive) continue;
    Bitboard gained = state.owned[seat] - before.owned[seat];
    gained.remove(player.pawn);
    if (gained.count() > 0) frame.marks.push_back({"fill", seat, gained.count()});
    filled |= gained;
  }
  frame.layers.push_back(layer_of("filled", filled, [&](Cell cell) { return state.owner(cell); }));
  frame.layers.push_back(
      layer_of("reach", state.neutral, [&](Cell cell) { return first_to_reach(state, cell); }));
  return frame;
}

}  // namespace landgrab::bttc
