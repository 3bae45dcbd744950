// The single games that a page lists.

#pragma once

#include <optional>
#include <vector>

#include "arena/report/report_source.hpp"

namespace landgrab {

inline constexpr std::size_t worst_losses_of_a_bot = 5;

/// The games in which each bot was furthest behind the winner, worst first. A game that only
/// repeats another under a new seed is left out.
std::vector<WorstLoss> worst_losses(const ReportSource& source);

/// A JSON list of the latest `count` games with a number below `end`, newest first. With `entrant`,
/// only the games that it played.
Json latest_games(const RunReader& reader, std::int64_t end, std::optional<int> entrant,
                  std::size_t count);

}  // namespace landgrab
