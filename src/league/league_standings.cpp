#include "league/league_standings.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// An anchor without games would make every rating unknown, so it does not count.
StrengthDesign design_of(const League& league, const std::vector<LeagueStanding>& standings) {
  StrengthDesign design{{}, {}, league.player_counts(), league.options().variants.count()};
  std::vector<int> with_games;
  for (const LeagueStanding& standing : standings) {
    design.parents.push_back(standing.version.parent);
    if (standing.games > 0) with_games.push_back(standing.entrant);
    if (standing.games > 0 && standing.version.is_anchor)
      design.anchors.push_back(standing.entrant);
  }
  if (design.anchors.empty()) design.anchors = with_games;
  return design;
}

}  // namespace

LeagueReport league_report(const League& league, const RunReader& reader,
                           const std::function<void(const GameRow&)>& visit) {
  LeagueReport report{&league.game().info(), reader.count(), reader.is_running()};
  report.refusals = league.refusals();
  std::vector<LeagueStanding>& standings = report.standings;
  for (BotVersion& version : league.versions()) {
    if (standings.size() == reader.entrants().size()) break;  // It was added just now.
    standings.push_back({static_cast<int>(standings.size()), std::move(version)});
  }
  if (standings.size() != reader.entrants().size() ||
      reader.variants().size() != league.options().variants.all().size()) {
    throw InputError("{} is damaged: its tables disagree", quote(reader.path()));
  }

  std::vector<RatedGame> games;
  games.reserve(report.games);
  std::int64_t block = -1;
  reader.for_each_game([&](const GameRow& game) {
    games.push_back(rated_game(game, std::exchange(block, game.block) != game.block));
    for (int seat = 0; seat < game.players; ++seat) {
      const int entrant = game.entrants[seat];
      if (std::ranges::find(game.entrants, entrant) == &game.entrants[seat]) {
        ++standings[entrant].games;
      }
    }
    if (visit) visit(game);
  });
  reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
    if (player.status != Status::ok) ++standings[game.entrants[seat]].failures;
  });
  if (!games.empty()) {
    const auto strengths = estimate_strengths(design_of(league, standings), std::move(games));
    for (LeagueStanding& standing : standings) standing.strength = strengths[standing.entrant];
  }
  const bool by_share = report.game->measure == Measure::score;
  std::ranges::stable_sort(standings, std::greater(), [&](const LeagueStanding& standing) {
    const auto& [rating, share] = standing.strength;
    return std::tuple(standing.games > 0, by_share ? share.mean : rating.mean);
  });
  return report;
}

}  // namespace landgrab
