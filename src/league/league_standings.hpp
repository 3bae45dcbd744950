#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "league/league.hpp"

namespace landgrab {

enum class Listing { active, all };

/// The standings, from the games that `reader` sees in the league's database. Each game that counts
/// is also given to `visit`, if there is one, which spares a caller a second pass.
LeagueReport league_report(const League& league, const RunReader& reader, Listing listing,
                           const std::function<void(const GameRow&)>& visit = {});

/// The standings in a part of the games.
struct LeaguePart {
  /// Such as "players=3" or "days=50".
  std::string title;
  LeagueReport report;
};

/// The active versions' standings for each value of `by`, which is "players", "variant", an option
/// of the game, or a figure that bots reported. Throws InputError.
std::vector<LeaguePart> league_breakdown(const League& league, const RunReader& reader,
                                         const std::string& by);

}  // namespace landgrab
