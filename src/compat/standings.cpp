#include "compat/standings.hpp"

#include <algorithm>

#include "arena/report/report_sums.hpp"

namespace landgrab {
namespace {

void credit(Standing& standing, const GameRow& game, int seat) {
  standing.form.add(game, seat);
  standing.by_seat[seat].add(game, seat);
  standing.sum_of_mean_ms += game.mean_ms[seat];
  standing.max_ms = std::max(standing.max_ms, game.max_ms[seat]);
  for (int other = 0; other < game.players; ++other) {
    if (game.entrants[other] == standing.entrant) continue;
    HeadToHead& record = standing.against[game.entrants[other]];
    const double lead =
        static_cast<double>(game.scores[seat]) - static_cast<double>(game.scores[other]);
    record.wins += lead > 0 ? 1 : 0;
    record.draws += lead == 0 ? 1 : 0;
    record.losses += lead < 0 ? 1 : 0;
    record.leads.add(game.block, lead);
  }
}

}  // namespace

void ResultSums::add(const GameRow& game, int seat) {
  const auto score = static_cast<double>(game.scores[seat]);
  const double total = game.total();
  scores[game.variant].add(game.block, score);
  shares[game.variant].add(game.block, total > 0 ? score / total : 1.0 / game.players);
  places[game.variant].add(game.block, game.place(seat));
}

ResultSums ResultSums::only(const std::vector<bool>& variants) const {
  ResultSums part(0);
  for (std::size_t variant = 0; variant < variants.size(); ++variant) {
    if (!variants[variant]) continue;
    part.scores.push_back(scores[variant]);
    part.shares.push_back(shares[variant]);
    part.places.push_back(places[variant]);
  }
  return part;
}

std::int64_t ResultSums::seats() const {
  std::int64_t count = 0;
  for (const BlockSums& sums : scores) count += sums.count();
  return count;
}

Standings::Standings(const RunReader& reader) {
  const ReportSums report_sums(reader);
  games = report_sums.games;
  largest_total = report_sums.largest_total;
  seed_is_idle = report_sums.seed_is_idle;
  const auto entrants = static_cast<int>(report_sums.bots.size());
  std::vector<Standing> all;
  for (const ReportSums::Bot& bot : report_sums.bots) {
    Standing& standing = all.emplace_back(static_cast<int>(all.size()), reader.variants().size(),
                                          reader.players(), entrants);
    standing.games = bot.games;
    standing.wins = bot.wins;
    standing.draws = bot.draws;
    standing.rating = bot.rating;
    standing.troubles = bot.failures;
  }
  distinct = all;
  RepeatedLineUps line_ups;
  reader.for_each_game_by_variant([&](const GameRow& game) {
    const bool counts = !seed_is_idle || line_ups.find_or_add(game) == nullptr;
    for (int seat = 0; seat < game.players; ++seat) {
      credit(all[game.entrants[seat]], game, seat);
      if (counts) credit(distinct[game.entrants[seat]], game, seat);
    }
  });
  for (const int entrant : report_sums.ranking) table.push_back(std::move(all[entrant]));
}

}  // namespace landgrab
