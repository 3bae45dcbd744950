#pragma once

#include "core/setbacks.hpp"

namespace landgrab::voronoi {

/// Units lost, by cause, and the number of times that a home was lost.
const SetbackRules& setback_rules();

}  // namespace landgrab::voronoi
