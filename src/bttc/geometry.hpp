// Distances and rectangles on the grid. Nothing blocks a pawn, so all distances are Manhattan
// distances.

#pragma once

#include <algorithm>
#include <cstdlib>

#include "bttc/state.hpp"

namespace landgrab::bttc {

inline int distance(Cell from, Cell to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

/// The distance to the nearest of `cells`, or width + height if the set is empty.
int distance(Cell from, const Bitboard& cells);

/// The member of `cells` nearest to `from`, other than `from` itself. Returns `from` if there is no
/// other member.
Cell nearest_other(Cell from, const Bitboard& cells);

/// The neutral cells that a pawn on `from` reaches before every living rival of `seat`.
Bitboard reached_first(const State& state, int seat, Cell from);

/// A rectangle of cells. Both corners belong to it.
struct Box {
  /// The smallest box that holds the cells. The set must not be empty.
  static Box around(const Bitboard& cells);

  Cell nearest_to(Cell cell) const {
    return {std::min(std::max(cell.x, low.x), high.x), std::min(std::max(cell.y, low.y), high.y)};
  }

  int steps_from(Cell cell) const { return distance(cell, nearest_to(cell)); }

  double steps_to_middle(Cell cell) const {
    return distance(Cell{2 * cell.x, 2 * cell.y}, Cell{low.x + high.x, low.y + high.y}) / 2.0;
  }

  /// The box without its outline.
  Box inside() const { return {{low.x + 1, low.y + 1}, {high.x - 1, high.y - 1}}; }

  /// The number of cells in the outline.
  int perimeter() const { return 2 * distance(low, high); }

  /// The cell of the outline that follows `cell`, which must be on the outline.
  Cell next_on_outline(Cell cell, bool clockwise) const {
    if (cell.y == (clockwise ? low.y : high.y) && cell.x < high.x) return {cell.x + 1, cell.y};
    if (cell.x == (clockwise ? high.x : low.x) && cell.y < high.y) return {cell.x, cell.y + 1};
    if (cell.y == (clockwise ? high.y : low.y) && cell.x > low.x) return {cell.x - 1, cell.y};
    return {cell.x, cell.y - 1};
  }

  Cell low;
  Cell high;
};

}  // namespace landgrab::bttc
