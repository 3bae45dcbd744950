#pragma once

#include "core/reviewer.hpp"

namespace landgrab::voronoi {

/// Compares each day's moves with the champion's and with a few simple changes, by rollouts.
const Reviewer& reviewer();

}  // namespace landgrab::voronoi
