#include "arena/report/page_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <deque>

#include "results/report_json.hpp"

namespace landgrab {
namespace {

struct Defeat {
  GameRow game;
  int seat = 0;
  /// How far behind the winner, as a share of the game's points.
  double deficit = 0;
};

void keep_if_among_worst(const Defeat& defeat, std::vector<Defeat>& worst) {
  if (worst.size() == worst_losses_of_a_bot && defeat.deficit <= worst.back().deficit) return;
  const auto is_same = [&game = defeat.game](const Defeat& kept) {
    return kept.game.variant == game.variant && kept.game.entrants == game.entrants &&
           kept.game.scores == game.scores;
  };
  if (std::ranges::any_of(worst, is_same)) return;
  worst.insert(std::ranges::upper_bound(worst, defeat.deficit, std::greater(), &Defeat::deficit),
               defeat);
  if (worst.size() > worst_losses_of_a_bot) worst.pop_back();
}

}  // namespace

std::vector<WorstLoss> worst_losses(const ReportSource& source) {
  const RunReader& reader = source.reader();
  std::vector<std::vector<Defeat>> worst(reader.entrants().size());
  reader.for_each_game([&](const GameRow& game) {
    const auto winner = std::ranges::max_element(game.scores) - game.scores.begin();
    for (int seat = 0; seat < game.players; ++seat) {
      const auto behind = static_cast<double>(game.scores[winner] - game.scores[seat]);
      if (behind == 0 || game.entrants[seat] == game.entrants[winner]) continue;
      keep_if_among_worst({game, seat, behind / game.total()}, worst[game.entrants[seat]]);
    }
  });
  std::vector<WorstLoss> losses;
  for (const std::vector<Defeat>& defeats : worst) {
    for (const auto& [game, seat, deficit] : defeats) {
      losses.push_back({source.stored_game(game.number), seat, deficit});
    }
  }
  return losses;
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
  const ReportSource source(reader);
  for (const std::int64_t number : numbers) rows.push_back(to_json(source.stored_game(number)));
  return rows;
}

}  // namespace landgrab
