// What a database of games comes to, as JSON. docs/tournaments.md describes the keys.

#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "arena/store/run_reader.hpp"

namespace landgrab {

/// The standings and the failures. With deterministic bots it is the same in every run.
Json summary_json(const RunReader& reader);

/// The same, with head to head, the breakdowns by option and seat, and the think times.
Json report_json(const RunReader& reader);

/// The same, with a "heat_map": the form at each pair of values of the first two listed options.
/// That is null if no option has a list.
Json report_with_heat_map(const RunReader& reader);

inline constexpr std::array<std::string_view, 7> report_tables{
    "standings", "head_to_head", "by_option", "by_seat", "conduct", "failures", "games"};

/// Each row of one of the report's tables, as an object. `failures` and `games` are whole, and are
/// never held in memory.
void for_each_row(const RunReader& reader, std::string_view table,
                  const std::function<void(const Json&)>& visit);

}  // namespace landgrab
