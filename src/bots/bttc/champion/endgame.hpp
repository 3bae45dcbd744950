#pragma once

#include <optional>

#include "bttc/state.hpp"

namespace landgrab::bttc {

inline constexpr int max_endgame_cells = 12;

/// Solves the race for the last cells of a duel by alpha-beta. In the model, a player picks a cell,
/// walks there, and only then picks again; fills are ignored. Returns the cell that seat 0 should
/// walk to. Returns nothing if more than max_endgame_cells are left or `nodes` positions are too
/// few.
std::optional<Cell> solve_race(const State& state, int nodes);

}  // namespace landgrab::bttc
