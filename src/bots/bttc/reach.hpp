// Which neutral cells a pawn can reach before its rivals.

#pragma once

#include "bttc/geometry.hpp"
#include "bttc/state.hpp"

namespace landgrab::bttc {

/// The number of cells in `reached_first`, which the contest's players called the Voronoi count.
inline int voronoi_count(const State& state, int seat, Cell from) {
  return reached_first(state, seat, from).count();
}

/// The neutral cell nearest to seat 0. Ties go to the greatest Voronoi count. The pawn's own cell,
/// which is neutral only while a rival shares it, is returned only if no other is left.
Cell nearest_neutral(const State& state);

}  // namespace landgrab::bttc
