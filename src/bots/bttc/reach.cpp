#include "bots/bttc/reach.hpp"

#include <algorithm>

namespace landgrab::bttc {
namespace {

/// The cells of row y that are nearer to `own` than to `rival`: always a stretch from one end.
Row nearer_in_row(int y, Cell own, Cell rival) {
  const int lead = std::abs(y - rival.y) - std::abs(y - own.y);
  const int apart = std::abs(own.x - rival.x);
  if (lead > apart) return full_row;
  if (lead <= -apart) return 0;
  if (own.x < rival.x) return (Row{1} << ((own.x + rival.x + lead + 1) / 2)) - 1;
  return ~Row{0} << ((own.x + rival.x - lead) / 2 + 1);
}

}  // namespace

Bitboard reached_first(const State& state, int seat, Cell from) {
  Bitboard cells = state.neutral;
  for (int rival = 0; rival < state.seats; ++rival) {
    if (rival == seat || !state.players[rival].alive) continue;
    for (int y = 0; y < height; ++y)
      cells.rows[y] &= nearer_in_row(y, from, state.players[rival].pawn);
  }
  return cells;
}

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
