#pragma once

#include "core/frame.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// Who holds each cell, and where the pieces stand.
Frame board_frame(const State& state);

/// A day in its three phases. `before` is the units that survived the day before.
Frame frame_of(const Rules& rules, const Armies& before, const Day& day);

}  // namespace landgrab::voronoi
