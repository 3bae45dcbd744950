#pragma once

#include "bttc/state.hpp"
#include "core/json.hpp"

namespace landgrab::bttc {

/// From [x, y]. Throws InputError unless that is a cell of the grid.
Cell cell_from(const Json& pair);

/// For each seat, [x, y], or null if it is out.
Json positions_of(const State& state);

}  // namespace landgrab::bttc
