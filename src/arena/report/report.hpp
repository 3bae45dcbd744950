// Sums a database of games into a tournament's report. results/report_json.hpp turns that to JSON.

#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "arena/report/report_source.hpp"
#include "results/report.hpp"

namespace landgrab {

// Each throws InputError for a tuning or a league.

/// The standings, failures and warnings. Deterministic bots give the same in every run.
TournamentReport summary_report(const ReportSource& source);
/// The same, with its `details`.
TournamentReport full_report(const ReportSource& source);
/// The same, with its `details` and `charts`.
TournamentReport charted_report(const ReportSource& source);

inline constexpr std::array<std::string_view, 8> report_tables{
    "standings", "head_to_head", "by_option", "by_seat",
    "conduct",   "failures",     "games",     "setbacks"};

/// Gives each row of one of the tables as a JSON object. `failures` and `games` are complete, and
/// are never held in memory.
void for_each_row(const RunReader& reader, std::string_view table,
                  const std::function<void(const Json&)>& visit);

}  // namespace landgrab
