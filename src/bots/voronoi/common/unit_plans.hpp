#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bots/voronoi/common/claim.hpp"
#include "bots/voronoi/point.hpp"

namespace landgrab::voronoi {

/// One of our units, with the post that it is bound for.
struct UnitPlan {
  int id = 0;
  Point place;
  Cell post;
  /// The value that it would add at its post.
  double gain = 0;
  /// A reserve's post is so far away that the others cannot count on it yet.
  bool is_reserve = true;
  /// In the opening it heads here, whatever its post.
  std::optional<Point> course;
};

/// The plans of all our units, kept from day to day.
struct UnitPlans {
  /// Call once a day. Picks the units that are worth searching over: all that are near an enemy,
  /// and ever fewer further back. So a day's work grows with the front, and not with the army.
  void update(const Army& army, const DistanceField& enemies, Cell home);

  /// In the army's order.
  std::vector<UnitPlan> units;
  /// Indices into `units`, nearest to an enemy first. Followers are the units not searched.
  std::vector<int> searched;
  std::vector<int> followers;
};

/// Those of `cells` that have a neighbour on the board that is not one of them.
std::vector<Cell> border_of(const Bitboard& cells, int size);

/// The point of `cell` that is within one move of `from` and nearest to `aim`, or close to that.
Point entry_point(Point from, Cell cell, Point aim);

/// Sets the orders that take each unit of `army` to its place in `steps`.
void set_moves(const Army& army, std::span<const Point> steps, Moves& moves);

}  // namespace landgrab::voronoi
