// The released functions that printed results from their JSON. Each reads back what its text needs.

#include "show/text/report_text.hpp"

#include <nlohmann/json.hpp>

#include "show/text/caveat_text.hpp"
#include "show/text/verdict_text.hpp"

namespace landgrab {
namespace {

Estimate estimate_in(const Json& row, const char* key, const char* interval_key) {
  const Json& ends = row.at(interval_key);
  if (row.at(key).is_null() || ends[0].is_null() || ends[1].is_null()) return {};
  return {row.at(key), ends[0], ends[1]};
}

Performance performance_in(const Json& row) {
  return {row.at("seats"), estimate_in(row, "mean_score", "ci95"),
          estimate_in(row, "share", "share_ci95"), estimate_in(row, "mean_place", "place_ci95")};
}

std::vector<std::string> warnings_in(const Json& object) {
  return object.value("warnings", std::vector<std::string>());
}

/// The released JSON has no groups, so each listed seat is one.
Failures listed_failures(const Json& object) {
  Failures failures{object.at("count"), {}, object.at("with_errors")};
  for (const char* list : {"first", "first_with_errors"}) {
    for (const Json& row : object.at(list)) {
      FailureRow seat{{row.at("number"), row.at("command")}, row.at("seat"), row.at("bot")};
      if (!row.at("replay").is_null()) seat.game.replay = row.at("replay").get<std::string>();
      seat.status = status_named(row.at("status").get<std::string>());
      if (seat.status != Status::ok) seat.turn = row.at("turn");
      seat.errors = row.at("errors");
      seat.last_stderr = row.at("stderr");
      failures.groups.push_back({seat.bot, last_line(row.at("detail")), 1, {seat}});
    }
  }
  return failures;
}

ReportDetails details_in(const Json& report) {
  ReportDetails details;
  for (const Json& row : report.at("head_to_head")) {
    details.head_to_head.push_back(
        {row.at("bot"), row.at("against"), row.at("wins"), row.at("draws"), row.at("losses")});
  }
  for (const Json& row : report.at("by_option")) {
    const Json& value = row.at("value");
    const std::string text = value.is_string() ? value.get<std::string>() : to_line(value);
    details.by_option.push_back({row.at("bot"), row.at("option"), text, performance_in(row)});
  }
  for (const Json& row : report.at("by_seat")) {
    details.by_seat.push_back({row.at("bot"), row.at("seat"), performance_in(row)});
  }
  for (const Json& row : report.at("conduct")) {
    details.conduct.push_back({row.at("bot"), row.at("timeout"), row.at("crashed"),
                               row.at("invalid"), row.at("with_errors"), row.at("think_mean_ms"),
                               row.at("think_max_ms")});
  }
  return details;
}

ComparisonReport comparison_in(const GameInfo& game, const Json& object, std::string_view new_bot,
                               std::string_view old_bot) {
  ComparisonReport report{&game, object.at("seed"), std::string(new_bot), std::string(old_bot)};
  PairedResult& result = report.result;
  for (const Verdict verdict : {Verdict::better, Verdict::worse, Verdict::equal}) {
    if (object.at("verdict").get<std::string>() == name_of(verdict)) result.verdict = verdict;
  }
  if (object.at("stopped_by") == "verdict") result.stop = PairedResult::Stop::verdict;
  if (object.at("stopped_by") == "copies") result.stop = PairedResult::Stop::copies;
  result.measure = object.at("measure") == "score" ? Measure::score : Measure::rank;
  result.difference = estimate_in(object, "difference", "ci95");
  result.margin = object.at("margin");
  result.new_mean = object.at("new_mean");
  result.old_mean = object.at("old_mean");
  result.games.end = object.at("games");
  result.blocks = object.at("rounds");
  result.copies = object.at("copies");
  report.failures = listed_failures(object.at("failures"));
  report.warnings = warnings_in(object);
  return report;
}

}  // namespace

std::string report_text(const GameInfo& game, const Json& report, const Terminal& terminal) {
  TournamentReport typed{&game, report.at("seed"), report.at("games")};
  for (const Json& row : report.at("standings")) {
    typed.standings.push_back({row.at("bot"), row.at("games"), performance_in(row), row.at("wins"),
                               row.at("draws"), estimate_in(row, "rating", "rating_ci95"),
                               row.at("failures")});
  }
  typed.failures = listed_failures(report.at("failures"));
  typed.warnings = warnings_in(report);
  if (report.contains("conduct")) typed.details = details_in(report);
  return report_text(typed, terminal);
}

std::string failures_text(const Json& failures) {
  return failure_groups_text(listed_failures(failures));
}

std::string variety_advice(const GameInfo& game) { return variety_sentence(game) + '\n'; }

std::string verdict_text(const GameInfo& game, const Json& finding, std::string_view new_bot,
                         std::string_view old_bot) {
  return verdict_text(comparison_in(game, finding, new_bot, old_bot));
}

std::string tuning_text(const GameInfo& game, const Json& tuning) {
  TuningReport report{&game, tuning.at("seed"), tuning.at("games"), {}, tuning.at("start")};
  for (const Json& row : tuning.at("parameters")) {
    const Dimension range{row.at("low"), row.at("high"), row.at("start"),
                          row.at("kind") == "integer"};
    report.parameters.push_back({row.at("name"), range, row.at("value")});
  }
  report.failures = listed_failures(tuning.at("failures"));
  report.warnings = warnings_in(tuning);
  report.bot = tuning.at("bot");
  report.check = comparison_in(game, tuning.at("check"), report.bot, report.start);
  return tuning_text(report);
}

}  // namespace landgrab
