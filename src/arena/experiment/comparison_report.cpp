// Runs a comparison's test again over its stored games, to get the history and the warnings.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "arena/experiment/comparison.hpp"
#include "arena/report/failures.hpp"
#include "arena/report/warnings.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// Empty if any of its games is missing.
std::vector<GameRow> stored_block(const RunReader& reader, std::int64_t first, int length) {
  std::vector<GameRow> games;
  for (int index = 0; index < length; ++index) {
    const auto game = reader.find(first + index);
    if (!game) return {};
    games.push_back(*game);
  }
  return games;
}

void replay_test(const RunReader& reader, const PairedTest::Rules& rules, GameRange planned,
                 ComparisonReport& report) {
  const int length = rules.games_per_block;
  PairedTest test(rules);
  std::int64_t next = planned.first;
  bool is_recorded = true;
  for (; next < planned.end && test.result().stop == PairedResult::Stop::max_games;
       next += length) {
    const std::vector<GameRow> block = stored_block(reader, next, length);
    if (block.empty()) break;
    for (const GameRow& game : block) test.add(game, absent_seats(reader, game));
    // Looks 3% apart keep the history short. The latest stands in until the next is due.
    if (!is_recorded) report.history.pop_back();
    const std::int64_t games = next + length - planned.first;
    is_recorded = report.history.empty() || games * 100 >= report.history.back().games * 103;
    report.history.push_back({games, test.result().difference});
  }
  report.result = test.result();
  report.result.games = {planned.first, next};
  if (report.result.stop == PairedResult::Stop::max_games && next < planned.end) {
    report.result.stop = PairedResult::Stop::unfinished;
  }
}

std::optional<std::int64_t> games_for_verdict(const PairedResult& result,
                                              const PairedTest::Rules& rules) {
  using Stop = PairedResult::Stop;
  if (result.stop != Stop::max_games && result.stop != Stop::unfinished) return std::nullopt;
  const std::int64_t played = result.blocks + result.copies;
  const std::int64_t fewest = std::max<std::int64_t>(fewest_for_verdict, rules.first_look);
  if (played < fewest) return fewest * rules.games_per_block;

  // The interval narrows about as the root of the games. It must exclude 0, or fit in the margin.
  const auto [mean, low, high] = result.difference;
  const double wanted = std::max(std::abs(mean), result.margin - std::abs(mean));
  const double growth = std::pow(std::max(mean - low, high - mean) / wanted, 2);
  const double games = static_cast<double>(played * rules.games_per_block) * std::max(1.1, growth);
  if (wanted == 0 || games > most_games) return std::nullopt;
  const double unit = std::pow(10, std::floor(std::log10(games)) - 1);
  return std::llround(std::ceil(games / unit) * unit);
}

/// The test on those blocks alone in which no bot failed.
PairedResult without_failures(const RunReader& reader, const PairedTest::Rules& rules,
                              GameRange games, const std::vector<bool>& block_failed) {
  PairedTest test(rules);
  for (std::int64_t first = games.first; const bool failed : block_failed) {
    if (!failed) {
      for (const GameRow& game : stored_block(reader, first, rules.games_per_block)) test.add(game);
    }
    first += rules.games_per_block;
  }
  return test.result();
}

std::string effect_of_failures(const PairedResult& all, const PairedResult& clean) {
  const std::int64_t blocks = clean.blocks + clean.copies;
  if (blocks == 0) {
    return "No block of games was free of failures, so this result does not show which bot plays "
           "better.";
  }
  const auto [mean, low, high] = clean.difference;
  const std::string gain = fmt::format(
      "in the {} of games free of them, NEW gains {:.4g} {} (95% interval: {:.4g} to {:.4g})",
      counted(blocks, "block"), mean, clean.measure == Measure::score ? "points" : "places", low,
      high);
  if (all.verdict == Verdict::undecided) return fmt::format("Failures add noise: {}.", gain);
  // The test stopped as soon as it could, so fewer blocks would seldom pass it. The size of the
  // gain tells more.
  const bool holds = all.verdict == Verdict::equal ? std::abs(mean) < all.margin
                                                   : mean / all.difference.mean > 0.5;
  return fmt::format(
      "{}: {}.",
      holds ? "The result is much the same without failures" : "Failures may decide the verdict",
      gain);
}

void warn_of_failed_blocks(const ReportSource& source, const Comparison::Layout& layout,
                           const PairedTest::Rules& rules, ComparisonReport& report) {
  const GameRange games = report.result.games;
  std::vector<bool> block_failed((games.end - games.first) / rules.games_per_block);
  struct Affected {
    FailureCounts seats;
    std::int64_t games = 0;
    std::int64_t last_game = -1;
  };
  std::map<int, Affected> counts;
  source.reader().for_each_failure(
      games, [&](const GameRow& game, int seat, const PlayerResult& player) {
        block_failed[(game.number - games.first) / rules.games_per_block] = true;
        Affected& affected = counts[game.entrants[seat]];
        affected.seats.add(player.status);
        if (std::exchange(affected.last_game, game.number) != game.number) ++affected.games;
      });
  if (counts.empty()) return;
  for (const auto& [entrant, count] : counts) {
    const char* role = entrant == layout.old_entrant ? "OLD" : "An opponent";
    report.warnings.push_back(fmt::format("{} ({}) {}, in {} of the {}.",
                                          entrant == layout.new_entrant ? "NEW" : role,
                                          source.name_of(entrant), count.seats.text(), count.games,
                                          counted(games.end - games.first, "game")));
  }
  report.warnings.push_back(effect_of_failures(
      report.result, without_failures(source.reader(), rules, games, block_failed)));
}

void warn_of_no_verdict(const PairedTest::Rules& rules, ComparisonReport& report) {
  const PairedResult& result = report.result;
  if (result.stop == PairedResult::Stop::copies) {
    report.warnings.emplace_back(
        "New seeds only repeat the same games, and copies are no evidence. For different games, "
        "give an option a list of values.");
  }
  if (result.stop == PairedResult::Stop::mismatch) {
    const bool always_first = result.new_mean < 1.5;
    report.warnings.push_back(fmt::format(
        "NEW and OLD both come {} in nearly every game. Use a {} --field, or --measure score.",
        always_first ? "first" : "last", always_first ? "stronger" : "weaker"));
  }
  if (!report.games_needed || result.stop == PairedResult::Stop::unfinished) return;
  const std::int64_t played = result.blocks + result.copies;
  report.warnings.push_back(
      played < std::max<std::int64_t>(fewest_for_verdict, rules.first_look)
          ? fmt::format("Too few games: a verdict takes {} or more. Raise the limit.",
                        *report.games_needed)
          : fmt::format("If the difference stays as it is, a verdict takes roughly {} games.",
                        *report.games_needed));
}

}  // namespace

ComparisonReport Comparison::report(const ReportSource& source, const Layout& layout) const {
  const RunReader& reader = source.reader();
  ComparisonReport report{&source.game(), reader.number_setting("--seed"),
                          source.name_of(layout.new_entrant), source.name_of(layout.old_entrant)};
  for (int index = 0; index < std::ssize(field); ++index) {
    report.field.push_back(source.name_of(layout.first_of_field + index));
  }
  const PairedTest::Rules rules = test_rules(reader);
  const std::int64_t games = max_games / rules.games_per_block * rules.games_per_block;
  replay_test(reader, rules, {layout.first_game, layout.first_game + games}, report);
  report.is_paired = reader.has_paired_games();
  report.games_needed = games_for_verdict(report.result, rules);
  report.failures = failures_in(source, report.result.games);
  warn_of_failed_blocks(source, layout, rules, report);
  warn_of_no_verdict(rules, report);
  for (const auto& [name, value] : Variants::with_defaults({}, source.game().fair_scores)) {
    if (measure != Measure::score || reader.find_setting("--" + name) == value) continue;
    report.warnings.push_back(fmt::format(
        "These games were not played with --{} {}, so a quick win has fewer points.", name, value));
  }
  // A tuning gives these itself.
  if (layout.first_game == 0) add_run_warnings(source, report.warnings);
  return report;
}

}  // namespace landgrab
