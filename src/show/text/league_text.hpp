#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "results/league_report.hpp"

namespace landgrab {

std::string standings_text(const std::vector<LeagueStanding>& standings);

/// The standings under a heading, and any refusals below them.
std::string league_text(const LeagueReport& report);

/// Seconds since 1970 in ISO 8601, as in "2026-12-01T04:59:59Z".
std::string utc_text(std::int64_t time);

/// A bot's or a compiler's output, made safe for a terminal.
std::string indented_lines(std::string_view text);

}  // namespace landgrab
