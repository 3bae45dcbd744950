#include "arena/report/page_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "arena/report/failures.hpp"
#include "arena/report/report.hpp"

namespace landgrab {
namespace {

struct WorstLoss {
  GameRow game;
  int seat = 0;
  /// How far behind the winner, as a share of the game's points.
  double deficit = 0;
};

/// The worst, but for any that only repeats another under a new seed.
void keep_if_among_worst(const WorstLoss& defeat, std::vector<WorstLoss>& worst) {
  if (worst.size() == worst_losses_of_a_bot && defeat.deficit <= worst.back().deficit) return;
  const auto is_same = [&game = defeat.game](const WorstLoss& kept) {
    return kept.game.variant == game.variant && kept.game.entrants == game.entrants &&
           kept.game.scores == game.scores;
  };
  if (std::ranges::any_of(worst, is_same)) return;
  worst.insert(std::ranges::upper_bound(worst, defeat.deficit, std::greater(), &WorstLoss::deficit),
               defeat);
  if (worst.size() > worst_losses_of_a_bot) worst.pop_back();
}

Json worst_losses(const RunReader& reader) {
  std::vector<std::vector<WorstLoss>> worst(reader.entrants().size());
  reader.for_each_game([&](const GameRow& game) {
    const auto winner = std::ranges::max_element(game.scores) - game.scores.begin();
    for (int seat = 0; seat < game.players; ++seat) {
      const auto behind = static_cast<double>(game.scores[winner] - game.scores[seat]);
      if (behind == 0 || game.entrants[seat] == game.entrants[winner]) continue;
      keep_if_among_worst({game, seat, behind / game.total()}, worst[game.entrants[seat]]);
    }
  });
  Json rows = Json::array();
  for (const std::vector<WorstLoss>& defeats : worst) {
    for (const auto& [game, seat, deficit] : defeats) {
      Json& row = rows.emplace_back(game_json(reader, game.number));
      row["seat"] = seat;
      row["deficit"] = deficit;
    }
  }
  return rows;
}

}  // namespace

Json page_report(const RunReader& reader) {
  Json report = report_with_heat_map(reader);
  report["title"] = reader.game().info().title;
  report["file"] = std::filesystem::path(reader.path()).filename();
  report["seed"] = reader.setting("--seed");
  report["players"] = reader.players();
  report["worst_losses"] = worst_losses(reader);
  return report;
}

Json latest_games(const RunReader& reader, std::int64_t end, std::optional<int> entrant,
                  std::size_t count) {
  std::deque<std::int64_t> numbers;
  reader.for_each_game([&](const GameRow& game) {
    if (game.number >= end || (entrant && std::ranges::count(game.entrants, *entrant) == 0)) return;
    numbers.push_front(game.number);
    if (numbers.size() > count) numbers.pop_back();
  });
  Json rows = Json::array();
  for (const std::int64_t number : numbers) rows.push_back(game_json(reader, number));
  return rows;
}

}  // namespace landgrab
