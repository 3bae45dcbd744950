// Voronoi's part of a position file. docs/positions.md describes it.

#pragma once

#include "core/json.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// The units may be in any order. Later spawns get ids above theirs. Throws InputError.
State state_from(Rules rules, int day, Armies armies, const PerSeat<Score>& totals);

/// The board at the end of the position's day. Throws InputError.
State state_from(Rules rules, const Json& position);

Json position_of(int day, const Armies& armies);

/// Whether the units of a position, or of a replay's opening, are the spawn of day 1, placed ahead.
bool has_first_units(const Json& object);
/// Throws InputError.
State state_with_first_units(const Rules& rules, int day, const Armies& armies);

}  // namespace landgrab::voronoi
