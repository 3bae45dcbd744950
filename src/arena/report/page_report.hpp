#pragma once

#include <optional>

#include "arena/store/run_reader.hpp"

namespace landgrab {

inline constexpr std::size_t worst_losses_of_a_bot = 5;

/// What a page shows: the whole report, the heat map of two options, and each bot's worst losses.
Json page_report(const RunReader& reader);

/// The latest `count` games with a number below `end`, newest first; with `entrant`, only its own.
Json latest_games(const RunReader& reader, std::int64_t end, std::optional<int> entrant,
                  std::size_t count);

}  // namespace landgrab
