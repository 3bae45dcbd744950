#pragma once

#include <vector>

#include "core/random.hpp"
#include "core/seats.hpp"
#include "core/settings.hpp"

namespace landgrab::bttc {

enum class StartMode { symmetric, random, same };

std::vector<Cell> draw_starts(StartMode mode, int players, Random& random);

/// Rotates `first` about the grid's centre in equal angles, moves the results towards the centre
/// until all are on the grid, and rounds them inwards.
std::vector<Cell> symmetric_starts(Cell first, int players);

/// The option start-cells, as in "27:4/7:15". Commas, blanks and brackets separate numbers too.
extern const Parameter::Notation start_cells_notation;
/// The cells that a value of that option stands for.
std::vector<Cell> unpack_starts(double value);

}  // namespace landgrab::bttc
