// Sentences that tell a reader why a result may mislead.

#pragma once

#include <string>
#include <vector>

#include "arena/report/report_source.hpp"
#include "arena/report/report_sums.hpp"

namespace landgrab {

/// An interval rests on at least this many blocks, and on two for each variant, or is warned of.
inline constexpr int fewest_useful_blocks = 8;

/// `report` has its other members filled in.
std::vector<std::string> tournament_warnings(const ReportSource& source,
                                             const ReportSums& report_sums,
                                             const TournamentReport& report);

/// Adds the warnings that hold for any kind of run: about the bots, their files and the machine.
void add_run_warnings(const ReportSource& source, std::vector<std::string>& warnings);

}  // namespace landgrab
