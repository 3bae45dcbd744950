#pragma once

#include "core/json.hpp"
#include "voronoi/army.hpp"

namespace landgrab::voronoi {

/// From [id, x, y]. Throws InputError unless that is on a board of `size`.
Unit unit_from(const Json& entry, int size);

}  // namespace landgrab::voronoi
