#pragma once

#include <vector>

#include "core/random.hpp"
#include "core/seats.hpp"

namespace landgrab::bttc {

enum class StartMode { symmetric, random, same };

std::vector<Cell> draw_starts(StartMode mode, int players, Random& random);

/// `first` turned about the grid's centre in equal angles, pulled in until all fit, and rounded
/// inwards.
std::vector<Cell> symmetric_starts(Cell first, int players);

}  // namespace landgrab::bttc
