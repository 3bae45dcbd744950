#pragma once

#include <cstdint>
#include <vector>

#include "voronoi/bitboard.hpp"
#include "voronoi/territory.hpp"

namespace landgrab::voronoi {

/// Sets `cut_off` to the cells of `controlled` that have no 8-connected path to `home`, a corner of
/// a board of `size`. That is all of them if home is not controlled. Returns whether there are any.
bool find_cut_off(const Bitboard& controlled, Cell home, int size, Bitboard& cut_off);

/// The territory without the cells that are cut off.
Territory supplied_part(const Territory& territory, const Rules& rules);

inline constexpr std::uint8_t no_supply = 10;

/// The way home from every cell, for drawing. Element y * size + x is 0 if the cell is disputed,
/// `no_supply` if it is cut off, or else 5 + dx + 3 * dy for the first step of a shortest path.
std::vector<std::uint8_t> supply_map(const Territory& territory, const Rules& rules);

}  // namespace landgrab::voronoi
