#pragma once

#include <optional>

#include "bttc/state.hpp"

namespace landgrab::bttc {

inline constexpr int max_endgame_cells = 12;

/// The race for the last cells of a duel, solved as a game in which a player picks a cell, walks
/// there, and only then picks again. Fills are left out. Returns the cell for seat 0 to walk to, or
/// nothing if there are over max_endgame_cells or the search needs over `nodes` positions.
std::optional<Cell> solve_race(const State& state, int nodes);

}  // namespace landgrab::bttc
