#pragma once

#include "core/json.hpp"
#include "voronoi/army.hpp"

namespace landgrab::voronoi {

/// Reads [id, x, y]. Throws InputError unless the unit is on a board of `size`.
Unit unit_from(const Json& entry, int size);

/// Throws InputError if two of the seat's units have the same id.
void sort_by_id(Army& army, int seat);

}  // namespace landgrab::voronoi
