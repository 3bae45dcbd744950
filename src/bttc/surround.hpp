#pragma once

#include "bttc/bitboard.hpp"

namespace landgrab::bttc {

/// Moves from `neutral` to `own` every region that taking the cell `taken` has surrounded, and
/// returns the number of cells moved. A cell in neither set is an enemy's. `taken` must be in `own`
/// already. Only regions that touch `taken` are examined.
int fill_surrounded(Cell taken, Bitboard& own, Bitboard& neutral);

}  // namespace landgrab::bttc
