#include "arena/report/standings.hpp"

#include <algorithm>
#include <map>

#include "arena/report/rating.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// Finds out whether the seed ever changes a result.
class SeedEffectCheck {
 public:
  void add(const GameRow& game) {
    if (differed_) return;
    const std::pair line_up(game.variant, game.entrants);
    if (const auto first = firsts_.find(line_up); first == firsts_.end()) {
      if (firsts_.size() < 10'000) firsts_.emplace(line_up, game);
    } else if (first->second.seed != game.seed) {
      ++repeats_;
      differed_ = first->second.scores != game.scores;
    }
  }

  bool seed_is_idle() const { return !differed_ && repeats_ >= 3; }

  /// Whether an earlier game had the same line-up and options.
  bool is_repeat(const GameRow& game) const {
    const auto first = firsts_.find({game.variant, game.entrants});
    return first != firsts_.end() && first->second.number != game.number;
  }

 private:
  std::map<std::pair<int, PerSeat<int>>, GameRow> firsts_;
  std::int64_t repeats_ = 0;
  bool differed_ = false;
};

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

/// Once for each game, however many seats the entrant has in it.
void count_game(Standing& standing, const GameRow& game) {
  const Score best = *std::max_element(game.scores.begin(), game.scores.begin() + game.players);
  bool first = false;
  bool rival_first = false;
  for (int seat = 0; seat < game.players; ++seat) {
    if (game.scores[seat] != best) continue;
    (game.entrants[seat] == standing.entrant ? first : rival_first) = true;
  }
  ++standing.games;
  if (first) ++(rival_first ? standing.draws : standing.wins);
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
  const auto entrants = static_cast<int>(reader.entrants().size());
  if (reader.setting("command") == "tune" || entrants > max_entrants) {
    throw InputError(
        "{} holds a tuning, which has no standings: try --csv --table games, or --game N",
        quote(reader.path()));
  }
  for (int entrant = 0; entrant < entrants; ++entrant) {
    table.emplace_back(entrant, reader.variants().size(), reader.players(), entrants);
  }
  distinct = table;
  SeedEffectCheck watch;
  reader.for_each_game([&](const GameRow& game) {
    ++games;
    largest_total = std::max(largest_total, game.total());
    watch.add(game);
    for (int seat = 0; seat < game.players; ++seat) {
      Standing& standing = table[game.entrants[seat]];
      credit(standing, game, seat);
      const auto* first_seat = std::ranges::find(game.entrants, standing.entrant);
      if (first_seat == &game.entrants[seat]) count_game(standing, game);
    }
  });
  seed_is_idle = watch.seed_is_idle();
  reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
    ++table[game.entrants[seat]].troubles.at(static_cast<std::size_t>(player.status));
  });
  const GameSource evidence = [&](const auto& visit) {
    reader.for_each_game([&](const GameRow& game) {
      if (!seed_is_idle || !watch.is_repeat(game)) visit(game);
    });
  };
  if (seed_is_idle) {
    evidence([&](const GameRow& game) {
      for (int seat = 0; seat < game.players; ++seat)
        credit(distinct[game.entrants[seat]], game, seat);
    });
  } else {
    distinct = table;
  }
  const auto ratings = rate(entrants, evidence);
  for (Standing& standing : table) standing.rating = ratings[standing.entrant];

  const bool by_score = reader.game().info().measure == Measure::score;
  std::ranges::stable_sort(table, std::greater(), [&](const Standing& standing) {
    const double score = estimate_mean(standing.form.scores).mean;
    return std::tuple(standing.games > 0, by_score ? score : standing.rating.mean, score);
  });
}

}  // namespace landgrab
