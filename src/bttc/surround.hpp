#pragma once

#include "bttc/bitboard.hpp"

namespace landgrab::bttc {

/// Moves from `neutral` to `own` every region that taking the cell `taken` has surrounded, and
/// returns how many cells that was. A cell in neither set is an enemy's. No region may have been
/// surrounded already before this round's cells were taken.
int fill_surrounded(Cell taken, Bitboard& own, Bitboard& neutral);

}  // namespace landgrab::bttc
