#pragma once

#include <string>
#include <string_view>

#include "core/game.hpp"
#include "results/experiment_report.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// A comparison's figures and warnings, with the verdict on the last line.
std::string verdict_text(const ComparisonReport& report, bool running = false);

/// The values found and their check. Once the search has ended, the last line is the BOT string.
std::string tuning_text(const TuningReport& report, bool running = false);

/// The text for whichever kind of run it is.
std::string run_text(const RunReport& report, const Terminal& terminal);

}  // namespace landgrab
