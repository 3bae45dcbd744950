// A tournament's results for a terminal.

#pragma once

#include <string>

#include "core/game.hpp"
#include "results/report.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// The standings, the further tables if the report has them, the failures and the warnings.
std::string report_text(const TournamentReport& report, const Terminal& terminal,
                        bool running = false);

}  // namespace landgrab
