#include "league/grading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "arena/experiment/tournament.hpp"
#include "arena/report/report.hpp"
#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

/// By default each version fills at least this many seats, in at most this many games.
constexpr std::int64_t least_seats_graded = 96;
constexpr std::int64_t most_games_graded = 50'000;

std::int64_t rounded_up(std::int64_t number, std::int64_t unit) {
  return (number + unit - 1) / unit * unit;
}

/// A league for the class's players that chose no grid of its own is graded on the class's.
std::map<std::string, std::string> grid_of(const League& league) {
  std::map<std::string, std::string> lists = league.listed_options();
  if (league.game().info().takes_class_players && !lists.contains("days") &&
      !lists.contains("spawn")) {
    lists.insert({{"days", "50,100,500,1000,2000"}, {"spawn", "1,2,5,10,20"}});
  }
  return lists;
}

/// Adds one of `parts` independent estimates to their mean. `mean` starts as {0, 0, 0}.
void add_to_mean(Estimate& mean, const Estimate& part, double parts) {
  const double below = std::hypot(mean.mean - mean.low, (part.mean - part.low) / parts);
  const double above = std::hypot(mean.high - mean.mean, (part.high - part.mean) / parts);
  mean.mean += part.mean / parts;
  mean.low = mean.mean - below;
  mean.high = mean.mean + above;
}

void add_marks(const RunReader& reader, double parts, std::vector<LeagueMark>& marks) {
  for (const StandingsRow& row : summary_report(reader).standings) {
    LeagueMark& mark = *std::ranges::find_if(
        marks, [&](const LeagueMark& other) { return other.version.label() == row.bot; });
    mark.games += row.games;
    mark.wins += row.wins;
    mark.failures += row.failures;
    add_to_mean(mark.share, row.performance.share, parts);
    add_to_mean(mark.score, row.performance.score, parts);
    add_to_mean(mark.place, row.performance.place, parts);
  }
}

}  // namespace

GradingSize GradingSize::of(int bots, int players, int variants,
                            std::optional<std::int64_t> wanted) {
  const std::int64_t even_seats = std::int64_t{bots} * variants;
  const std::int64_t complete = even_seats * LineUps(bots, players).patterns();
  const std::int64_t usual =
      std::min(most_games_graded, rounded_up(least_seats_graded * bots / players, complete));
  const std::int64_t games = rounded_up(wanted.value_or(usual), even_seats);
  return {games, games % complete == 0};
}

Grading::Outcome Grading::play(const League& league, RunOptions options, const Run& run) const {
  std::map<std::string, std::string> grid = lists;
  grid.merge(grid_of(league));
  options.variants = Variants(league.game(), grid);
  Outcome outcome;
  Tournament tournament;
  std::vector<std::string> labels;
  std::string identity = std::to_string(games.value_or(0));
  for (const auto& [name, list] : options.variants.lists()) identity += '/' + list;
  for (const BotVersion& version : league.versions()) {
    if (!version.is_active()) continue;
    outcome.marks.push_back({version, 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}});
    tournament.bots.push_back(version.bot);
    identity += '/' + labels.emplace_back(version.label());
  }
  if (labels.size() < 2) throw InputError("grading needs two active versions or more");
  RunSpec spec = tournament.spec();
  spec.names = labels;
  checked_entrants(options, spec);

  const fs::path grades = fs::path(league.options().path).parent_path() / "grades";
  const fs::path unfinished = grades / fmt::format("unfinished-{:08x}", checksum(identity));
  int number = 1;
  while (fs::exists(grades / std::to_string(number))) ++number;
  fs::create_directories(unfinished);
  options.any_seed = true;
  for (const int players : league.player_counts()) {
    const GradingSize size =
        GradingSize::of(static_cast<int>(labels.size()), players, options.variants.count(), games);
    if (!size.is_complete && options.on_notice) {
      options.on_notice(fmt::format(
          "{} games of {} players make seats and variants even, but opponents only nearly so",
          size.games, players));
    }
    options.players = players;
    options.path = unfinished / fmt::format("{}-players.db", players);
    options.seed = Random::derive(Random::derive(league.options().seed, number), players);
    tournament.games = size.games;
    run(options, spec, [&](GameRunner& runner) {
      tournament.play(runner);
      add_marks(runner.reader(), static_cast<double>(league.player_counts().size()), outcome.marks);
    });
    outcome.games += size.games;
  }
  outcome.folder = grades / std::to_string(number);
  fs::rename(unfinished, outcome.folder);
  const bool by_score = league.game().info().measure == Measure::score;
  std::ranges::stable_sort(outcome.marks, std::greater(), [&](const LeagueMark& mark) {
    return std::array{by_score ? mark.share.mean : -mark.place.mean, mark.share.mean};
  });
  return outcome;
}

}  // namespace landgrab
