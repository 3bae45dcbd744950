#pragma once

#include "bttc/state.hpp"
#include "core/frame.hpp"

namespace landgrab::bttc {

/// The board and the pawns, the cells that were surrounded since `before`, and who is nearest to
/// each neutral one.
Frame frame_of(const State& before, const State& state);

}  // namespace landgrab::bttc
