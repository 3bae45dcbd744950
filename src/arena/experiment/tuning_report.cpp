// Runs a tuning's search again over its stored games, to get each parameter's path.

#include <fmt/format.h>

#include <algorithm>

#include "arena/experiment/tuning.hpp"
#include "arena/experiment/tuning_layout.hpp"
#include "arena/report/failures.hpp"
#include "arena/report/warnings.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "process/command.hpp"

namespace landgrab {
namespace {

/// Enough points for a smooth line across a page.
constexpr std::int64_t most_path_points = 400;

double as_written(const Dimension& dimension, double value) {
  return parse_real(value_text(dimension, value)).value_or(value);
}

std::optional<std::int64_t> remembered_games(const RunReader& reader, const std::string& flag) {
  const auto games = parse_integer(reader.find_setting(flag).value_or(""));
  return games > 0 && games <= most_games ? games : std::nullopt;
}

/// How many of these games are stored before the first that is missing.
std::int64_t unbroken_games(const RunReader& reader, GameRange games) {
  const std::vector<GameRange> gaps = reader.missing(games);
  return (gaps.empty() ? games.end : gaps.front().first) - games.first;
}

void replay_search(const RunReader& reader, std::int64_t steps, int batch, TuningReport& report) {
  std::vector<Dimension> dimensions;
  for (const auto& [name, dimension] : parse_ranges(reader.setting("--param"))) {
    report.parameters.push_back({name, dimension});
    dimensions.push_back(dimension);
  }
  Spsa search(dimensions, tuning_layout::search_seed(report.seed));
  const Measure measure = stored_measure(reader);
  for (std::int64_t step = 0;; ++step) {
    if (step % (1 + steps / most_path_points) == 0 || step == steps) {
      report.path_games.push_back(step * batch);
      for (std::size_t index = 0; const double value : search.position()) {
        report.parameters[index].path.push_back(as_written(dimensions[index], value));
        ++index;
      }
    }
    if (step == steps) break;
    std::vector<double> differences(search.ask(batch / 2).size());
    for (std::int64_t number = step * batch; number < (step + 1) * batch; ++number) {
      tuning_layout::add_probe_game(reader, reader.find(number).value(), measure, differences);
    }
    search.tell(differences);
  }
  const Spsa::Point best = search.best();
  for (std::size_t index = 0; TunedParameter & parameter : report.parameters) {
    parameter.value = as_written(parameter.range, best[index++]);
  }
}

void add_check(const ReportSource& source, std::int64_t steps, int opponents,
               TuningReport& report) {
  const RunReader& reader = source.reader();
  const std::int64_t first = tuning_layout::first_check_game(steps);
  // The check's first game has the tuned bot in the first seat.
  const auto game = steps > 0 ? reader.find(first) : std::nullopt;
  if (!game) return;
  Comparison check{"", "", std::vector<std::string>(opponents), stored_measure(reader)};
  // Release 0.1.0 remembered no limit, so the games that it stored are taken for all.
  const auto limit = remembered_games(reader, "--check-games");
  check.max_games = limit ? *limit : unbroken_games(reader, {first, first + most_games});
  report.check = check.report(source, tuning_layout::check_after(steps, game->entrants[0]));
  report.bot = source.bot_string_of(report.is_confirmed() ? game->entrants[0]
                                                          : tuning_layout::starting_entrant);
}

void warn_of_search(TuningReport& report) {
  const std::string failures =
      FailureCounts{report.failures.count, report.failures.with_errors}.text();
  if (!failures.empty()) {
    report.warnings.push_back(fmt::format(
        "During the search, bots {}. It may have followed the failures, and not the play.",
        failures));
  }
  for (const auto& [name, range, value, path] : report.parameters) {
    const double near = (range.high - range.low) / 50;
    if (value == range.start || (value > range.low + near && value < range.high - near)) continue;
    report.warnings.push_back(fmt::format(
        "{} ended at the edge of its range. If values beyond it are allowed, try a wider one.",
        name));
  }
}

}  // namespace

TuningReport tuning_report(const ReportSource& source) {
  const RunReader& reader = source.reader();
  const std::int64_t batch = reader.number_setting("--batch");
  const auto bots = std::ssize(split_command(reader.setting("bots")));
  if (batch < 2 || batch % 2 != 0 || batch > most_games || bots < 1 ||
      bots > std::ssize(reader.entrants())) {
    throw InputError("{} is damaged: its settings are not those of a tuning", quote(reader.path()));
  }
  TuningReport report{&source.game(), reader.number_setting("--seed")};
  report.planned = remembered_games(reader, "--games");
  const std::int64_t steps =
      unbroken_games(reader, {0, report.planned.value_or(most_games)}) / batch;
  report.games = steps * batch;
  report.start = source.name_of(tuning_layout::starting_entrant);
  replay_search(reader, steps, static_cast<int>(batch), report);
  report.failures = failures_in(source, {0, report.games}, static_cast<int>(bots));
  if (report.games >= report.planned.value_or(0)) {
    add_check(source, steps, static_cast<int>(bots) - 1, report);
  }
  warn_of_search(report);
  add_run_warnings(source, report.warnings);
  return report;
}

}  // namespace landgrab
