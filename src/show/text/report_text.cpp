#include "show/text/report_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/text.hpp"
#include "show/text/caveat_text.hpp"
#include "show/text/text_table.hpp"

namespace landgrab {
namespace {

TextTable::Column figures(std::string heading) {
  return {std::move(heading), TextTable::Align::right};
}

/// "12.5 ±0.3". Where an interval was cut at a bound, its longer arm.
std::string with_error(const Estimate& estimate, int decimals, double scale = 1) {
  const double radius = std::max(estimate.mean - estimate.low, estimate.high - estimate.mean);
  // A mean that rounds to 0 is shown without a sign.
  const bool is_zero = std::abs(scale * estimate.mean) < 0.5 * std::pow(10, -decimals);
  return fmt::format("{:.{}f} ±{:.{}f}", is_zero ? 0 : scale * estimate.mean, decimals,
                     scale * radius, decimals);
}

std::string share_text(const Performance& performance) {
  return with_error(performance.share, 1, 100);
}

std::string option_value_text(const OptionValue& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return std::to_string(*whole);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
  if (const auto* text = std::get_if<std::string>(&value)) return printable(*text);
  return "not set";
}

std::string standings_text(const std::vector<StandingsRow>& standings) {
  TextTable table({figures("#"),
                   {"bot"},
                   figures("games"),
                   figures("mean score"),
                   figures("share %"),
                   figures("place"),
                   figures("wins"),
                   figures("draws"),
                   figures("rating"),
                   figures("failures")});
  for (int place = 0; const StandingsRow& row : standings) {
    const Performance& means = row.performance;
    const auto if_played = [&](const std::string& text) { return row.games > 0 ? text : "-"; };
    table.add_row({std::to_string(++place), printable(row.bot), std::to_string(row.games),
                   if_played(with_error(means.score, means.score.mean < 10'000 ? 1 : 0)),
                   if_played(share_text(means)), if_played(fmt::format("{:.2f}", means.place.mean)),
                   std::to_string(row.wins), std::to_string(row.draws),
                   if_played(with_error(row.rating, 0)), std::to_string(row.failures)});
  }
  return table.text();
}

/// Each bot's interval on one axis, to see at a glance which overlap.
std::string plot_text(const TournamentReport& report, const Terminal& terminal) {
  const bool by_score = report.game->measure == Measure::score;
  const auto figure = [&](const StandingsRow& row) {
    return by_score ? row.performance.score : row.rating;
  };
  Estimate axis{0, HUGE_VAL, -HUGE_VAL};
  for (const StandingsRow& row : report.standings) {
    if (row.games > 0) axis = axis.covering(figure(row));
  }
  if (axis.low >= axis.high) return "";
  const int width = std::clamp(terminal.columns - 40, 24, 60);
  const auto column = [&](double value) {
    return std::lround((value - axis.low) / (axis.high - axis.low) * width);
  };
  const std::string left = fmt::format("{:.0f}", axis.low);
  const int rest = std::max(1, width + 1 - static_cast<int>(left.size()));
  TextTable table(
      {{by_score ? "mean score" : "rating"}, {fmt::format("{}{:>{}.0f}", left, axis.high, rest)}});
  for (const StandingsRow& row : report.standings) {
    if (row.games == 0) continue;
    const auto [mean, low, high] = figure(row);
    std::string line(column(low), ' ');
    for (auto at = column(low); at <= column(high); ++at) line += at == column(mean) ? "●" : "─";
    table.add_row({printable(row.bot), line});
  }
  return '\n' + table.text();
}

/// A table with a row for each bot, and a column for each heading that is given.
class BotGrid {
 public:
  void set(const std::string& bot, const std::string& heading, std::string text) {
    cells_[bot][column_of(heading)] = std::move(text);
  }

  std::size_t column_of(const std::string& heading) {
    const auto [found, is_new] = numbers_.try_emplace(heading, columns_.size());
    if (is_new) columns_.push_back(figures(heading));
    return found->second;
  }

  std::string text(const std::string& title, const std::vector<StandingsRow>& standings) {
    if (cells_.empty()) return "";
    TextTable table(columns_);
    for (const StandingsRow& standing : standings) {
      std::vector<std::string> row(columns_.size(), "-");
      row[0] = printable(standing.bot);
      for (const auto& [column, cell] : cells_[standing.bot]) row[column] = cell;
      table.add_row(std::move(row));
    }
    return fmt::format("\n{}\n{}", title, table.text());
  }

 private:
  std::vector<TextTable::Column> columns_{{"bot"}};
  std::map<std::string, std::size_t> numbers_;
  std::map<std::string, std::map<std::size_t, std::string>> cells_;
};

std::string head_to_head_text(const std::vector<HeadToHeadRow>& rows,
                              const std::vector<StandingsRow>& standings) {
  BotGrid grid;
  std::map<std::string, std::string> headings;
  for (const StandingsRow& row : standings) {
    const std::string heading = fmt::format("#{}", headings.size() + 1);
    grid.column_of(headings[row.bot] = heading);
  }
  for (const HeadToHeadRow& row : rows) {
    grid.set(row.bot, headings[row.against],
             fmt::format("{}-{}-{}", row.wins, row.draws, row.losses));
  }
  return grid.text("Head to head: ahead-level-behind", standings);
}

std::string breakdowns_text(const ReportDetails& details,
                            const std::vector<StandingsRow>& standings) {
  std::map<std::string, BotGrid> by_option;
  for (const OptionRow& row : details.by_option) {
    by_option[row.option].set(row.bot, option_value_text(row.value), share_text(row.performance));
  }
  std::string text;
  for (auto& [option, grid] : by_option) {
    text += grid.text("Share % by " + (option == "from" ? "starting position" : option), standings);
  }
  BotGrid by_seat;
  for (const SeatRow& row : details.by_seat) {
    by_seat.set(row.bot, std::to_string(row.seat), share_text(row.performance));
  }
  return text + by_seat.text("Share % by seat", standings);
}

std::string setbacks_text(const std::vector<SetbackRow>& rows,
                          const std::vector<StandingsRow>& standings) {
  const auto number = [](double mean) { return fmt::format("{:.{}f}", mean, mean < 1 ? 2 : 1); };
  std::set<std::string_view> occurred;
  for (const SetbackRow& row : rows) {
    if (row.total() > 0) occurred.insert(row.cause.name);
  }
  BotGrid grid;
  for (const SetbackRow& row : rows) {
    if (!occurred.contains(row.cause.name)) continue;
    grid.set(row.bot, std::string(row.cause.title),
             fmt::format("{} / {} / {}", number(row.means[0]), number(row.means[1]),
                         number(row.means[2])));
  }
  return grid.text("Setbacks in a game: early / middle / late", standings);
}

std::string conduct_text(const std::vector<ConductRow>& rows) {
  TextTable table({{"bot"},
                   figures("mean ms"),
                   figures("max ms"),
                   figures("timeout"),
                   figures("crashed"),
                   figures("invalid"),
                   figures("with errors")});
  for (const ConductRow& row : rows) {
    table.add_row({printable(row.bot), fmt::format("{:.3f}", row.think_mean_ms),
                   fmt::format("{:.3f}", row.think_max_ms), std::to_string(row.timeout),
                   std::to_string(row.crashed), std::to_string(row.invalid),
                   std::to_string(row.with_errors)});
  }
  return "\nThink times and failures\n" + table.text();
}

std::string process_times_text(const std::vector<ConductRow>& rows,
                               const std::vector<StandingsRow>& standings) {
  BotGrid grid;
  for (const ConductRow& row : rows) {
    if (!row.process) continue;
    const auto& [cpu_mean, cpu_max, wait_mean, wait_max] = *row.process;
    grid.set(row.bot, "processor", fmt::format("{:.3f} / {:.3f}", cpu_mean, cpu_max));
    grid.set(row.bot, "waiting for a core", fmt::format("{:.3f} / {:.3f}", wait_mean, wait_max));
  }
  return grid.text("Outside bots' ms in a turn: mean / max", standings);
}

}  // namespace

std::string report_text(const TournamentReport& report, const Terminal& terminal, bool running) {
  std::string text = fmt::format(
      "{}, seed {}: {}; ± is a 95% interval\n\n{}", report.game->title, report.seed,
      games_played_text(report.games, report.planned, running), standings_text(report.standings));
  if (const auto& details = report.details) {
    text += plot_text(report, terminal) +
            head_to_head_text(details->head_to_head, report.standings) +
            breakdowns_text(*details, report.standings) +
            setbacks_text(details->setbacks, report.standings) + conduct_text(details->conduct) +
            process_times_text(details->conduct, report.standings);
  }
  text += failure_groups_text(report.failures);
  return report.warnings.empty() ? text : text + '\n' + warning_lines(report.warnings);
}

}  // namespace landgrab
