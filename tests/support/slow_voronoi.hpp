// Voronoi's control and supply, written straight from the rules.

#pragma once

#include <vector>

#include "voronoi/state.hpp"

namespace landgrab::slow {

/// Element [x][y] is a seat, or `nobody`.
using Owners = std::vector<std::vector<int>>;

Owners owners(const voronoi::Armies& armies, const voronoi::Rules& rules);

/// Element [x][y] is whether a path over `seat`'s cells joins that cell to `home`.
std::vector<std::vector<bool>> supplied(const Owners& map, int seat, Cell home);

std::vector<voronoi::Loss> losses(const voronoi::Armies& armies, const voronoi::Rules& rules);

/// The same map in the engine's form.
voronoi::Territory to_territory(const Owners& map);

}  // namespace landgrab::slow
