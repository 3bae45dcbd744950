#include "arena/report/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "arena/report/failures.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

void warn_of_failures(const ReportSource& source, const ReportSums& report_sums,
                      std::vector<std::string>& warnings) {
  constexpr int most_named = 5;
  int bots = 0;
  for (const int entrant : report_sums.ranking) {
    const ReportSums::Bot& bot = report_sums.bots[entrant];
    const auto [with_errors, timeout, crashed, invalid] = bot.failures;
    const std::string what = FailureCounts{timeout + crashed + invalid, with_errors}.text();
    if (what.empty() || ++bots > most_named) continue;
    warnings.push_back(fmt::format("{} {} in {}. Those games count with the scores that followed.",
                                   source.name_of(entrant), what, counted(bot.games, "game")));
  }
  if (bots > most_named) {
    warnings.push_back(
        fmt::format("{} also failed or reported errors.", counted(bots - most_named, "other bot")));
  }
}

void warn_of_few_blocks(const ReportSums& report_sums, std::int64_t variants,
                        std::vector<std::string>& warnings) {
  const std::int64_t cycles =
      std::max<std::int64_t>(2, (fewest_useful_blocks + variants - 1) / variants);
  if (report_sums.games == 0 || report_sums.blocks >= cycles * variants) return;
  // The only block may be cut short. A whole one has at least a game for each bot.
  const std::int64_t length =
      report_sums.blocks > 1 ? report_sums.block_length
                             : std::max(report_sums.block_length, std::ssize(report_sums.bots));
  const std::string over = variants > 1 ? fmt::format(" over {} variants", variants) : "";
  warnings.push_back(
      fmt::format("The intervals rest on only {} (games that share a seed){}. Useful ones need {} "
                  "games or more.",
                  counted(report_sums.blocks, "block"), over, cycles * variants * length));
}

}  // namespace

std::vector<std::string> tournament_warnings(const ReportSource& source,
                                             const ReportSums& report_sums,
                                             const TournamentReport& report) {
  std::vector<std::string> warnings;
  warn_of_failures(source, report_sums, warnings);
  if (report.seed_is_idle) {
    warnings.push_back(
        "Each line-up scored the same under every seed, so more games add nothing. " +
        variety_sentence(source.game()));
  } else {
    warn_of_few_blocks(report_sums, std::ssize(source.reader().variants()), warnings);
  }
  if (!report.seats_are_even) {
    warnings.emplace_back(
        "The last block of games is not whole, so some bots have had other seats or options than "
        "the rest.");
  }
  add_run_warnings(source, warnings);
  return warnings;
}

void add_run_warnings(const ReportSource& source, std::vector<std::string>& warnings) {
  std::ranges::move(source.bot_warnings(), std::back_inserter(warnings));
  if (!source.reader().has_paired_games()) {
    warnings.emplace_back(
        "A game did not repeat under its seed, so the referee ignores the seed or a bot has luck "
        "of its own. The games count as independent, not as pairs, and no command repeats one.");
  }
  const auto starved = parse_integer(source.reader().find_setting("starved").value_or(""));
  if (starved > 0) {
    warnings.push_back(fmt::format(
        "The machine was overloaded: a game was played again {}, because a bot waited too long "
        "for a core.",
        counted(*starved, "time")));
  }
  if (std::string changed = source.changed_files_warning(); !changed.empty()) {
    warnings.push_back(std::move(changed));
  }
}

}  // namespace landgrab
