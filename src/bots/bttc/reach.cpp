#include "bots/bttc/reach.hpp"

#include <algorithm>

namespace landgrab::bttc {

Cell nearest_neutral(const State& state) {
  Cell best = state.players[0].pawn;
  const Cell pawn = best;
  Bitboard others = state.neutral;
  others.remove(pawn);
  const int least = distance(pawn, others);
  int most = -1;
  others.for_each([&](Cell cell) {
    const int count = distance(pawn, cell) == least ? voronoi_count(state, 0, cell) : -1;
    if (count > most) best = cell;
    most = std::max(most, count);
  });
  return best;
}

}  // namespace landgrab::bttc
