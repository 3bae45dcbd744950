// What one player can gain soon: the loops that it can close with one more corner, and the neutral
// cells that it reaches first or has partly walled in.

#pragma once

#include "bots/bttc/grandmaster/board.hpp"
#include "bttc/geometry.hpp"

namespace landgrab::bttc {

/// Further than any two cells are apart.
inline constexpr int out_of_reach = 60;

/// A path that goes straight, turns once, and ends at a wall of the player's own.
struct Loop {
  int rate() const { return 64 * fill / (steps + 4); }

  /// The cells that it surrounds, or 0 if there is no such path.
  int fill = 0;
  int steps = 0;
  /// The steps that the nearest rival needs to reach one of those cells.
  int raid = 0;
};

/// The loops that begin in one direction and turn to one side.
struct Loops {
  Loop soonest;
  Loop largest;
  /// By `rate`, among all and among those that no rival can spoil.
  Loop best;
  Loop best_safe;
};

struct Prospects {
  Prospects() = default;
  Prospects(const Board& board, int seat);

  /// By direction, for a turn to the right and then to the left.
  std::array<std::array<Loops, 2>, 4> loops;
  /// The best of them all, the box around its fill, and each seat's steps to that fill.
  Loop loop;
  Box loop_box;
  PerSeat<int> raids{};

  Bitboard first;
  /// The neutral cells with a wall of the player's in both their row and their column.
  Bitboard walled;
  int first_count = 0;
  int walled_count = 0;
  /// Their mean, or the pawn's cell if there are none.
  Cell walled_centre;
};

}  // namespace landgrab::bttc
