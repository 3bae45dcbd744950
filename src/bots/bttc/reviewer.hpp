#pragma once

#include "core/reviewer.hpp"

namespace landgrab::bttc {

/// Compares each order with the other steps from the same cell, by rollouts to the end of the game.
const Reviewer& reviewer();

}  // namespace landgrab::bttc
