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
  /// What it would add there.
  double gain = 0;
  /// A reserve's post is so far away that the others cannot count on it yet.
  bool is_reserve = true;
  /// In the opening it heads here, whatever its post.
  std::optional<Point> course;
};

/// Our army from day to day.
struct UnitPlans {
  /// Once a day. Picks the units that are worth searching over: all that are near an enemy, and
  /// ever fewer further back. So a day's work grows with the front, and not with the army.
  void update(const Army& army, const DistanceField& enemies, Cell home);

  /// In the army's order.
  std::vector<UnitPlan> units;
  /// Indices, with those nearest to an enemy first.
  std::vector<int> searched;
  std::vector<int> followers;
};

}  // namespace landgrab::voronoi
