#pragma once

#include "voronoi/bitboard.hpp"

namespace landgrab::voronoi {

/// The cells of `controlled` that have no 8-connected path within it to `home`, a corner of a
/// board of `size`. That is all of them if home is not controlled. Returns whether there are any.
bool find_cut_off(const Bitboard& controlled, Cell home, int size, Bitboard& cut_off);

}  // namespace landgrab::voronoi
