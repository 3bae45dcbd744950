// What every kind of run prints beside its figures.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/failures.hpp"

namespace landgrab {

/// "600 games", or "240 of 600 games (still running)".
std::string games_played_text(std::int64_t games, std::optional<std::int64_t> planned,
                              bool running);

/// Each bot's commonest causes of failure, with an example and the command that repeats it.
std::string failure_groups_text(const Failures& failures);

/// A line for each.
std::string warning_lines(const std::vector<std::string>& warnings);

}  // namespace landgrab
