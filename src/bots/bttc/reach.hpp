// Who gets where first. Nothing blocks a pawn, so distances are Manhattan's.

#pragma once

#include <algorithm>
#include <cstdlib>

#include "bttc/state.hpp"

namespace landgrab::bttc {

inline int distance(Cell from, Cell to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

/// To the nearest of `cells`; more than any distance if there are none.
int distance(Cell from, const Bitboard& cells);

/// The neutral cells that a pawn on `from` reaches before every living rival of `seat`.
Bitboard reached_first(const State& state, int seat, Cell from);

/// What the contest's players called the Voronoi of a cell.
inline int voronoi_count(const State& state, int seat, Cell from) {
  return reached_first(state, seat, from).count();
}

/// The nearest neutral cell for seat 0; among equals, the one with the greatest Voronoi count. Not
/// the cell it stands on, which is neutral only while a rival shares it, unless that is the last.
Cell nearest_neutral(const State& state);

/// A rectangle of cells, with both corners.
struct Box {
  /// The smallest that holds the cells, of which there must be one.
  static Box around(const Bitboard& cells);

  int steps_from(Cell cell) const {
    return distance(cell,
                    Cell{std::clamp(cell.x, low.x, high.x), std::clamp(cell.y, low.y, high.y)});
  }

  double steps_to_middle(Cell cell) const {
    return distance(Cell{2 * cell.x, 2 * cell.y}, Cell{low.x + high.x, low.y + high.y}) / 2.0;
  }

  Cell low;
  Cell high;
};

}  // namespace landgrab::bttc
