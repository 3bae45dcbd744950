#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "voronoi/army.hpp"

namespace landgrab::voronoi {

/// A place on the board, or a step across it.
struct Point {
  double x = 0;
  double y = 0;

  Cell cell() const { return {static_cast<int>(x), static_cast<int>(y)}; }
  double length() const { return std::sqrt(x * x + y * y); }

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
  friend double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
};

inline Point place_of(const Unit& unit) { return {unit.x, unit.y}; }
inline Point centre_of(Cell cell) { return {cell.x + 0.5, cell.y + 0.5}; }
inline Point heading(double angle) { return {std::cos(angle), std::sin(angle)}; }

/// A step away from a seat's home. `share` runs from 0 along one wall to 1 along the other.
inline Point outwards(int seat, double share) {
  return heading((share - seat) * std::numbers::pi / 2);
}

inline double distance(Point from, Point to) { return (to - from).length(); }
inline double distance(Cell from, Cell to) { return distance(centre_of(from), centre_of(to)); }

inline Point within_board(Point point, int size) {
  return {std::clamp(point.x, 0.0, size - 1e-6), std::clamp(point.y, 0.0, size - 1e-6)};
}

/// The point of `cell` that is nearest to `to`, moved just inside the cell.
inline Point nearest_in(Cell cell, Point to) {
  constexpr double inset = 1e-6;
  return {std::clamp(to.x, cell.x + inset, cell.x + 1 - inset),
          std::clamp(to.y, cell.y + inset, cell.y + 1 - inset)};
}

/// Where a walk of at most `reach` towards `to` ends.
inline Point advanced(Point from, Point to, double reach = 1) {
  const double length = distance(from, to);
  return length <= reach ? to : from + (to - from) * (reach / length);
}

inline Move move_towards(const Unit& unit, Point to) { return move_towards(unit, to.x, to.y); }

/// Null if there are no units.
inline const Unit* nearest_unit(std::span<const Unit> units, Point to) {
  const auto squared = [to](const Unit& unit) {
    return dot(place_of(unit) - to, place_of(unit) - to);
  };
  return units.empty() ? nullptr : &*std::ranges::min_element(units, {}, squared);
}

}  // namespace landgrab::voronoi
