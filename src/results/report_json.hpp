// The one place where results get their JSON keys.

#pragma once

#include "core/json.hpp"
#include "results/experiment_report.hpp"
#include "results/report.hpp"

namespace landgrab {

/// With the keys of `details` and `charts` if it has them.
Json to_json(const TournamentReport& report);
Json to_json(const ComparisonReport& report);
Json to_json(const TuningReport& report);
/// What `report --json` prints.
Json to_json(const RunReport& report);
/// What viewer/src/report reads: the same, with the data of the charts.
Json page_json(const RunReport& report);

Json to_json(const Failures& failures);
Json to_json(const FailureRow& row);
/// As `play --json` gives it, with its options, number, command and replay.
Json to_json(const StoredGame& game);
/// A row of the table `games`.
Json seat_json(const GameRow& game, const Settings& options, int seat, const std::string& bot,
               Status status);

}  // namespace landgrab
