// The arena's results for a terminal, from the same JSON that scripts get.

#pragma once

#include <string>

#include "core/game.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// The standings and failures, and the further tables if the report has them.
std::string report_text(const GameInfo& game, const Json& report, const Terminal& terminal);

/// The first few failures and errors, each with the command that plays its game again.
std::string failures_text(const Json& failures);

/// How to get different games from bots that ignore the seed.
std::string variety_advice(const GameInfo& game);

}  // namespace landgrab
