#pragma once

#include <optional>
#include <vector>

#include "bots/voronoi/champion/claim.hpp"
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

}  // namespace landgrab::voronoi
