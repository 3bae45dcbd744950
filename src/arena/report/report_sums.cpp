#include "arena/report/report_sums.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "arena/report/rating.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

void check_has_standings(const RunReader& reader) {
  const std::string& command = reader.setting("command");
  if (command == "league") {
    throw InputError("{} is a league: use `landgrab league show`", quote(reader.path()));
  }
  if (command == "tune" || reader.entrants().size() > max_entrants) {
    throw InputError(
        "{} holds a tuning, which has no standings: try --csv --table games, or --game N",
        quote(reader.path()));
  }
}

void add_value(AllAndDistinct<BlockSums>& sums, const GameRow& game, bool is_distinct,
               double value) {
  sums.all.add(game.block, value);
  if (is_distinct) sums.distinct.add(game.block, value);
}

void add_stratum(AllAndDistinct<StratifiedMean>& mean, const AllAndDistinct<BlockSums>& sums,
                 double scale) {
  mean.all.add(sums.all, scale);
  mean.distinct.add(sums.distinct, scale);
}

void add_strata(ReportSums::Means& means, const PerformanceSums<BlockSums>& sums,
                double score_scale) {
  for (std::size_t figure = 0; figure < means.size(); ++figure) {
    add_stratum(means[figure], sums[figure], figure == 0 ? score_scale : 1);
  }
}

/// Once for each game, however many seats the entrant has in it.
void count_first_places(ReportSums::Bot& bot, int entrant, const GameRow& game) {
  const Score best = *std::max_element(game.scores.begin(), game.scores.begin() + game.players);
  bool first = false;
  bool rival_first = false;
  for (int seat = 0; seat < game.players; ++seat) {
    if (game.scores[seat] == best) (game.entrants[seat] == entrant ? first : rival_first) = true;
  }
  ++bot.games;
  if (first) ++(rival_first ? bot.draws : bot.wins);
}

}  // namespace

const GameRow* RepeatedLineUps::find_or_add(const GameRow& game) {
  constexpr std::size_t most_remembered = 10'000;
  if (std::exchange(variant_, game.variant) != game.variant) firsts_.clear();
  if (const auto first = firsts_.find(game.entrants); first != firsts_.end()) return &first->second;
  if (firsts_.size() < most_remembered) firsts_.emplace(game.entrants, game);
  return nullptr;
}

struct ReportSums::VariantSums {
  struct Bot {
    PerformanceSums<BlockSums> overall;
    PerSeat<PerformanceSums<BlockSums>> by_seat;
    std::map<int, AllAndDistinct<BlockSums>> leads;
  };

  int variant = 0;
  double games = 0;
  double points = 0;
  std::map<int, Bot> bots;
};

ReportSums::ReportSums(const RunReader& reader,
                       const std::function<std::vector<int>(int)>& groups_of)
    : players_(reader.players()) {
  check_has_standings(reader);
  bots.resize(reader.entrants().size());
  for (Bot& bot : bots) bot.against.resize(bots.size());

  VariantSums sums;
  const auto close_variant = [&] {
    add_variant(sums, groups_of ? groups_of(sums.variant) : std::vector<int>(),
                reader.game().info().measure == Measure::score);
  };
  RepeatedLineUps line_ups;
  std::int64_t repeats = 0;
  bool seed_matters = false;
  std::int64_t block = -1;
  std::int64_t games_in_block = 0;
  reader.for_each_game_by_variant([&](const GameRow& game) {
    if (game.variant != sums.variant) {
      close_variant();
      sums = {game.variant};
    }
    if (std::exchange(block, game.block) != game.block) {
      ++blocks;
      games_in_block = 0;
    }
    block_length = std::max(block_length, ++games_in_block);
    const GameRow* earlier = seed_matters ? nullptr : line_ups.find_or_add(game);
    if (earlier != nullptr && earlier->seed != game.seed) {
      ++repeats;
      seed_matters = earlier->scores != game.scores;
    }
    add(game, !seed_matters && earlier == nullptr, sums);
  });
  close_variant();
  // Where a referee tells only who won, different games often have the same scores.
  const bool only_ranks = !reader.game().info().has_board && largest_total <= players_ * players_;
  seed_is_idle = !seed_matters && repeats >= 3 && !only_ranks;

  reader.for_each_failure({}, [&](const GameRow& game, int seat, const PlayerResult& player) {
    ++bots[game.entrants[seat]].failures.at(static_cast<std::size_t>(player.status));
  });
  rank(reader);
}

void ReportSums::add(const GameRow& game, bool is_distinct, VariantSums& sums) {
  const double total = game.total();
  ++games;
  largest_total = std::max(largest_total, total);
  ++sums.games;
  sums.points += total;
  for (int seat = 0; seat < game.players; ++seat) {
    const int entrant = game.entrants[seat];
    Bot& bot = bots[entrant];
    VariantSums::Bot& its_sums = sums.bots[entrant];
    const auto score = static_cast<double>(game.scores[seat]);
    const double share = total > 0 ? score / total : 1.0 / game.players;
    for (std::size_t figure = 0; const double value : {score, share, game.place(seat)}) {
      add_value(its_sums.overall[figure], game, is_distinct, value);
      add_value(its_sums.by_seat[seat][figure++], game, is_distinct, value);
    }
    for (int other = 0; other < game.players; ++other) {
      if (game.entrants[other] == entrant) continue;
      Meetings& meetings = bot.against[game.entrants[other]];
      const double lead = score - static_cast<double>(game.scores[other]);
      ++(lead > 0 ? meetings.wins : (lead < 0 ? meetings.losses : meetings.draws));
      add_value(its_sums.leads[game.entrants[other]], game, is_distinct, lead);
    }
    bot.sum_of_mean_ms += game.mean_ms[seat];
    bot.max_ms = std::max(bot.max_ms, game.max_ms[seat]);
    const bool is_its_first_seat =
        std::ranges::find(game.entrants, entrant) - game.entrants.begin() == seat;
    if (is_its_first_seat) count_first_places(bot, entrant, game);
  }
}

void ReportSums::add_variant(const VariantSums& sums, const std::vector<int>& its_groups,
                             bool by_score) {
  // Where a game is won on points, the options fix how many there are. Elsewhere their number is
  // part of the luck.
  const double scale = by_score && sums.points > 0 ? sums.points / sums.games : 1;
  for (const auto& [entrant, its_sums] : sums.bots) {
    Bot& bot = bots[entrant];
    add_strata(bot.overall, its_sums.overall, scale);
    for (int seat = 0; seat < players_; ++seat) {
      add_strata(bot.by_seat[seat], its_sums.by_seat[seat], scale);
    }
    for (const auto& [rival, leads] : its_sums.leads) {
      add_stratum(bot.against[rival].leads, leads, scale);
    }
    for (const int group : its_groups) {
      add_strata(groups[{group, entrant}], its_sums.overall, scale);
    }
  }
}

void ReportSums::rank(const RunReader& reader) {
  const auto ratings = rate(static_cast<int>(bots.size()), [&](const auto& visit) {
    if (!seed_is_idle) return reader.for_each_game(visit);
    RepeatedLineUps line_ups;
    reader.for_each_game_by_variant([&](const GameRow& game) {
      if (line_ups.find_or_add(game) == nullptr) visit(game);
    });
  });
  const bool by_score = reader.game().info().measure == Measure::score;
  std::vector<std::tuple<bool, double, double>> merits;
  for (Bot& bot : bots) {
    bot.rating = ratings[merits.size()];
    const double score = bot.overall[0].all.estimate().mean;
    merits.emplace_back(bot.games > 0, by_score ? score : bot.rating.mean, score);
  }
  ranking.resize(bots.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(), [&](int entrant) { return merits[entrant]; });
}

Estimate ReportSums::estimate(const AllAndDistinct<StratifiedMean>& mean) const {
  const Estimate all = mean.all.estimate();
  if (!seed_is_idle) return all;
  return Estimate{all.mean, all.mean, all.mean}.covering(mean.distinct.estimate());
}

Performance ReportSums::performance(const Means& means) const {
  return {means[0].all.count(), estimate(means[0]).within(0, largest_total),
          estimate(means[1]).within(0, 1), estimate(means[2]).within(1, players_)};
}

Estimate ReportSums::lead(const Meetings& meetings) const {
  return estimate(meetings.leads).within(-largest_total, largest_total);
}

}  // namespace landgrab
