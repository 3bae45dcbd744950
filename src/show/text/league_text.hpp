#pragma once

#include <string>

#include "results/league_report.hpp"

namespace landgrab {

/// The standings as a table, and any refusals below it.
std::string league_text(const LeagueReport& report);

}  // namespace landgrab
