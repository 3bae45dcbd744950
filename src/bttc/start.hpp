#pragma once

#include <vector>

#include "core/random.hpp"
#include "core/seats.hpp"
#include "core/settings.hpp"

namespace landgrab::bttc {

enum class StartMode { symmetric, random, same };

std::vector<Cell> draw_starts(StartMode mode, int players, Random& random);

/// The contest's start. It rotates `first` about the grid's centre in equal angles, moves the
/// results towards the centre until they fit, and rounds them inwards.
std::vector<Cell> symmetric_starts(Cell first, int players);

/// GameInfo::restore_rules. Revision 1, of releases 0.1.0 and 0.2.0, had another symmetric start.
bool restore_start(int revision, Settings& options, int players, std::optional<Seed> referee_seed);

/// The option start-cells, as in "27:4/7:15". Commas, blanks and brackets separate numbers too.
extern const Parameter::Notation start_cells_notation;
/// The cells that a value of that option stands for.
std::vector<Cell> unpack_starts(double value);

}  // namespace landgrab::bttc
