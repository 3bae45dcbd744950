#include "arena/report/report.hpp"

#include <algorithm>

#include "arena/report/failures.hpp"
#include "arena/report/option_groups.hpp"
#include "arena/report/page_report.hpp"
#include "arena/report/report_sums.hpp"
#include "arena/report/warnings.hpp"
#include "core/text.hpp"
#include "results/setback_record.hpp"

namespace landgrab {
namespace {

std::int64_t seats_in(const ReportSums::Means& means) { return means[0].all.count(); }

bool seats_are_even(const ReportSums& report_sums, int players) {
  return std::ranges::all_of(report_sums.bots, [&](const ReportSums::Bot& bot) {
    return std::all_of(bot.by_seat.begin(), bot.by_seat.begin() + players, [&](const auto& means) {
      return seats_in(means) == seats_in(bot.by_seat[0]);
    });
  });
}

TournamentReport summary_of(const ReportSource& source, const ReportSums& report_sums) {
  const RunReader& reader = source.reader();
  TournamentReport report{&source.game(), reader.number_setting("--seed"), report_sums.games};
  report.planned = parse_integer(reader.find_setting("--games").value_or(""));
  report.seed_is_idle = report_sums.seed_is_idle;
  report.seats_are_even = seats_are_even(report_sums, reader.players());
  for (const int entrant : report_sums.ranking) {
    const ReportSums::Bot& bot = report_sums.bots[entrant];
    const auto [with_errors, timeout, crashed, invalid] = bot.failures;
    report.standings.push_back({source.name_of(entrant), bot.games,
                                report_sums.performance(bot.overall), bot.wins, bot.draws,
                                bot.rating, timeout + crashed + invalid});
  }
  report.failures = failures_in(source, {});
  report.warnings = tournament_warnings(source, report_sums, report);
  return report;
}

std::vector<HeadToHeadRow> head_to_head_rows(const ReportSource& source,
                                             const ReportSums& report_sums) {
  std::vector<HeadToHeadRow> rows;
  for (const int entrant : report_sums.ranking) {
    for (const int rival : report_sums.ranking) {
      const ReportSums::Meetings& meetings = report_sums.bots[entrant].against[rival];
      if (meetings.leads.all.count() == 0) continue;
      rows.push_back({source.name_of(entrant), source.name_of(rival), meetings.wins, meetings.draws,
                      meetings.losses, report_sums.lead(meetings)});
    }
  }
  return rows;
}

std::vector<SeatRow> seat_rows(const ReportSource& source, const ReportSums& report_sums) {
  std::vector<SeatRow> rows;
  for (int seat = 0; seat < source.reader().players(); ++seat) {
    for (const int entrant : report_sums.ranking) {
      const ReportSums::Means& means = report_sums.bots[entrant].by_seat[seat];
      if (seats_in(means) == 0) continue;
      rows.push_back({source.name_of(entrant), seat, report_sums.performance(means)});
    }
  }
  return rows;
}

std::vector<ConductRow> conduct_rows(const ReportSource& source, const ReportSums& report_sums) {
  std::vector<std::optional<ProcessTimes>> processes(report_sums.bots.size());
  for (const EntrantTimes& sums : source.reader().times()) {
    if (sums.cpu_max_ms == 0 && sums.wait_max_ms == 0) continue;
    const auto seats = static_cast<double>(std::max<std::int64_t>(1, sums.seats));
    processes[sums.entrant] = {sums.cpu_ms / seats, sums.cpu_max_ms, sums.wait_ms / seats,
                               sums.wait_max_ms};
  }
  std::vector<ConductRow> rows;
  for (const int entrant : report_sums.ranking) {
    const ReportSums::Bot& bot = report_sums.bots[entrant];
    const auto [with_errors, timeout, crashed, invalid] = bot.failures;
    const double seats = std::max(1.0, static_cast<double>(seats_in(bot.overall)));
    rows.push_back({source.name_of(entrant), timeout, crashed, invalid, with_errors,
                    bot.sum_of_mean_ms / seats, bot.max_ms, processes[entrant]});
  }
  return rows;
}

std::vector<SetbackRow> setback_rows(const ReportSource& source, const ReportSums& report_sums) {
  const SetbackRules* rules = source.game().setbacks;
  if (rules == nullptr) return {};
  std::vector sums(report_sums.bots.size(), std::vector<SetbackRow>(rules->causes.size()));
  source.reader().for_each_setbacks([&](const GameRow& game, std::string_view text) {
    const SetbackCounts counts = parse_setbacks(*rules, text, game.players);
    for (int seat = 0; seat < game.players; ++seat) {
      for (std::size_t cause = 0; SetbackRow & row : sums[game.entrants[seat]]) {
        ++row.seats;
        std::ranges::transform(row.means, counts[cause++][seat], row.means.begin(), std::plus());
      }
    }
  });
  std::vector<SetbackRow> rows;
  for (const int entrant : report_sums.ranking) {
    for (std::size_t cause = 0; SetbackRow & row : sums[entrant]) {
      if (row.seats == 0) break;
      row.bot = source.name_of(entrant);
      row.cause = rules->causes[cause++];
      for (double& mean : row.means) mean /= static_cast<double>(row.seats);
      rows.push_back(row);
    }
  }
  return rows;
}

TournamentReport detailed_report(const ReportSource& source, bool with_charts) {
  const OptionGroups options(source, with_charts);
  const ReportSums report_sums(source.reader(),
                               [&](int variant) { return options.groups_of(variant); });
  TournamentReport report = summary_of(source, report_sums);
  report.details = {head_to_head_rows(source, report_sums), options.rows(report_sums),
                    seat_rows(source, report_sums), conduct_rows(source, report_sums),
                    setback_rows(source, report_sums)};
  if (with_charts) report.charts = {options.heat_map(report_sums), worst_losses(source)};
  return report;
}

}  // namespace

TournamentReport summary_report(const ReportSource& source) {
  return summary_of(source, ReportSums(source.reader()));
}

TournamentReport full_report(const ReportSource& source) { return detailed_report(source, false); }

TournamentReport charted_report(const ReportSource& source) {
  return detailed_report(source, true);
}

}  // namespace landgrab
