#include "voronoi/army.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/error.hpp"

namespace landgrab::voronoi {

void check_on_board(const Unit& unit, int size) {
  if (!(unit.x >= 0 && unit.x < size && unit.y >= 0 && unit.y < size)) {
    throw InputError("the unit at ({}, {}) is off the board, whose size is {}", unit.x, unit.y,
                     size);
  }
}

// The order of these operations is part of the rules: a last bit can decide a unit's cell.
void apply_move(Unit& unit, Move move, int size) {
  assert(unit.x >= 0 && unit.x < size && unit.y >= 0 && unit.y < size);
  if (move.distance == 0 || !std::isfinite(move.distance) || !std::isfinite(move.angle)) return;
  const double distance = std::clamp(move.distance, -1.0, 1.0);
  double x = unit.x + distance * std::cos(move.angle);
  double y = unit.y + distance * std::sin(move.angle);

  const auto outside = [size](double value) { return value < 0 || value >= size; };
  const auto wall_at = [size](double value) { return value < 0 ? 0.0 : size - 1e-8; };
  if (outside(x)) {
    x = wall_at(x);
    y = unit.y + (x - unit.x) * std::tan(move.angle);
  }
  if (outside(y)) {
    y = wall_at(y);
    x = unit.x + (y - unit.y) / std::tan(move.angle);
    if (outside(x)) x = wall_at(x);
  }
  unit.x = x;
  unit.y = y;
}

Move move_towards(const Unit& unit, double x, double y) {
  const double dx = x - unit.x;
  const double dy = y - unit.y;
  return {std::min(1.0, std::sqrt(dx * dx + dy * dy)), std::atan2(dy, dx)};
}

}  // namespace landgrab::voronoi
