#pragma once

#include <vector>

#include "core/settings.hpp"

namespace landgrab::voronoi {

/// The champion's parameters. weights.cpp describes each.
struct Weights {
  explicit Weights(const Settings& settings);
  static std::vector<Parameter> parameters();

  double budget = 0;
  double unit = 0;
  double unit_floor = 0;
  double kill = 0;
  double caution = 0;
  double least_risk = 0;
  double opening = 0;
  double foresight = 0;
  double contact = 0;
  double advance = 0;
  double fan = 0;
  double resolve = 0;
  double lead = 0;
  double reach = 0;
  double patience = 0;
  double loyalty = 0;
  double momentum = 0;
  double pull = 0;
  double raid = 0;
  double raid_range = 0;
  double focus = 0;
  double hearth = 0;
  double guard = 0;
  double truce = 0;
  double ties = 0;
  double predict = 0;
  double inside = 0;
  double centres = 0;
  /// A unit earns its worth over this many days, so with fewer left it is worth less. It is no
  /// parameter.
  double days_to_earn = 40;
};

}  // namespace landgrab::voronoi
