#pragma once

#include "bots/voronoi/champion/unit_plans.hpp"

namespace landgrab::voronoi {

/// UnitPlans, as it was released.
struct Roster : UnitPlans {
  Roster() = default;
  // A copy's `soldiers` must refer to the copy's own units.
  Roster(const Roster& other) : UnitPlans(other) {}
  Roster& operator=(const Roster& other) {
    UnitPlans::operator=(other);
    return *this;
  }

  void muster(const Army& army, const DistanceField& enemies, Cell home) {
    update(army, enemies, home);
  }

  std::vector<UnitPlan>& soldiers = units;
};

}  // namespace landgrab::voronoi
