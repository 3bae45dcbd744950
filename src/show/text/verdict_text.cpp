#include "show/text/verdict_text.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "process/command.hpp"
#include "show/text/caveat_text.hpp"
#include "show/text/report_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

std::string conclusion(const PairedResult& result, std::string_view margin, bool running) {
  using Stop = PairedResult::Stop;
  if (result.verdict == Verdict::equal) {
    return fmt::format("equal: they differ by less than {}", margin);
  }
  if (result.stop == Stop::verdict) {
    return fmt::format("{0}: NEW is {0} than OLD", name_of(result.verdict));
  }
  if (result.stop == Stop::max_games) return "undecided: the games ran out";
  if (result.stop == Stop::copies) return "undecided: new seeds only repeat the same games";
  if (result.stop == Stop::failures) return "undecided: a bot hardly played, so fix that first";
  if (result.stop == Stop::mismatch) return "undecided: this field cannot tell them apart";
  return running ? "undecided so far: the comparison is still running"
                 : "undecided so far: the comparison was stopped, and the same command resumes it";
}

}  // namespace

std::string verdict_text(const ComparisonReport& report, bool running) {
  const PairedResult& result = report.result;
  const bool by_score = result.measure == Measure::score;
  const auto number = [&](double value) { return fmt::format("{:.{}f}", value, by_score ? 1 : 3); };
  const std::string unit = by_score ? "points" : "places";
  std::string text = fmt::format("{}, seed {}: {}, {}", report.game->title, report.seed,
                                 counted(result.games.end - result.games.first, "game"),
                                 counted(result.blocks, "distinct block"));
  if (result.copies > 0) text += fmt::format(" and {} repeated", result.copies);
  text += '\n';

  if (result.blocks > 0) {
    TextTable table(
        {{""}, {"bot"}, {by_score ? "mean score" : "mean place", TextTable::Align::right}});
    table.add_row({"NEW", printable(report.new_bot), number(result.new_mean)});
    table.add_row({"OLD", printable(report.old_bot), number(result.old_mean)});
    text += fmt::format("\n{}{}\nNEW gains {} {} a game (95% interval: {} to {})\n", table.text(),
                        failure_groups_text(report.failures), number(result.difference.mean), unit,
                        number(result.difference.low), number(result.difference.high));
  }
  return text + warning_lines(report.warnings) +
         conclusion(result, number(result.margin) + ' ' + unit, running) + '\n';
}

std::string tuning_text(const TuningReport& report, bool running) {
  constexpr auto right = TextTable::Align::right;
  TextTable table({{"parameter"},
                   {"kind"},
                   {"range"},
                   {"start", right},
                   {report.check ? "tuned" : "so far", right}});
  for (const auto& [name, range, value, path] : report.parameters) {
    table.add_row({printable(name), range.whole ? "integer" : "real",
                   fmt::format("{}..{}", range.low, range.high), fmt::format("{}", range.start),
                   fmt::format("{}", value)});
  }
  const std::string search =
      fmt::format("The search, over {}:\n\n{}{}{}{}",
                  games_played_text(report.games, report.planned, running && !report.check),
                  table.text(), failure_groups_text(report.failures),
                  report.warnings.empty() ? "" : "\n", warning_lines(report.warnings));
  if (!report.check) return search + "\nThese values have not been checked yet.\n";
  const char* advice = report.is_confirmed()
                           ? ""
                           : "The tuned values are not confirmed, so keep the starting ones:\n";
  return fmt::format("{}\nThe check, on fresh seeds:\n{}\n{}{}\n", search,
                     verdict_text(*report.check, running), advice,
                     printable(shell_quoted(report.bot)));
}

std::string run_text(const RunReport& report, const Terminal& terminal) {
  if (report.tuning) return tuning_text(*report.tuning, report.running);
  if (report.comparison) return verdict_text(*report.comparison, report.running);
  return report_text(report.tournament.value(), terminal, report.running);
}

}  // namespace landgrab
