#pragma once

#include <functional>

#include "arena/store/run_reader.hpp"
#include "league/league.hpp"

namespace landgrab {

/// The standings of all versions, from the games that `reader` sees in the league's database. Each
/// game is also given to `visit`, if there is one, which spares a caller a second pass.
LeagueReport league_report(const League& league, const RunReader& reader,
                           const std::function<void(const GameRow&)>& visit = {});

}  // namespace landgrab
