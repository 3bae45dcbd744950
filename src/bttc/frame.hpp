#pragma once

#include "bttc/state.hpp"
#include "core/frame.hpp"

namespace landgrab::bttc {

/// Who holds each cell, and where the pieces stand.
Frame board_frame(const State& state);

/// The board and the pawns, the cells that were surrounded since `before`, and who is nearest to
/// each neutral one.
Frame frame_of(const State& before, const State& state);

}  // namespace landgrab::bttc
