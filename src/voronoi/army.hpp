#pragma once

#include <vector>

#include "core/seats.hpp"

namespace landgrab::voronoi {

struct Unit {
  int id = 0;
  double x = 0;
  double y = 0;

  Cell cell() const { return {static_cast<int>(x), static_cast<int>(y)}; }

  friend bool operator==(const Unit&, const Unit&) = default;
};

/// A player's units, in order of id.
using Army = std::vector<Unit>;
using Armies = PerSeat<Army>;

/// One unit's order. The angle is in radians: x grows with its cosine, y with its sine.
struct Move {
  double distance = 0;
  double angle = 0;
};

/// A move for each unit of an army, in order. Units past the end of the list stay.
using Moves = std::vector<Move>;

/// Throws InputError if the unit is off a board of `size`.
void check_on_board(const Unit& unit, int size);

/// Moves `unit` on a board of `size`. The distance is clamped to [-1, 1], a non-finite move is
/// none, and a unit stops where its ray meets a wall.
void apply_move(Unit& unit, Move move, int size);

/// The move that takes `unit` towards (x, y) without overshooting.
Move move_towards(const Unit& unit, double x, double y);

}  // namespace landgrab::voronoi
