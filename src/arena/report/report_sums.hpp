#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "results/report.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// Recognises the games whose line-up has already played their variant. It must see the games in
/// order of variant.
class RepeatedLineUps {
 public:
  /// The earlier game, or else null.
  const GameRow* find_or_add(const GameRow& game);

 private:
  int variant_ = 0;
  std::map<PerSeat<int>, GameRow> firsts_;
};

/// Sums of all games, and of the games that repeat no line-up. If the seed changes nothing, only
/// the second are evidence.
template <class Sums>
struct AllAndDistinct {
  Sums all;
  Sums distinct;
};

/// Scores, shares and places.
template <class Sums>
using PerformanceSums = std::array<AllAndDistinct<Sums>, 3>;

/// The sums behind a tournament's report. Games are read one variant at a time, so the memory grows
/// with neither the games nor the variants.
class ReportSums {
 public:
  using Means = PerformanceSums<StratifiedMean>;

  struct Meetings {
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    AllAndDistinct<StratifiedMean> leads;
  };

  struct Bot {
    std::int64_t games = 0;
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    Estimate rating;
    Means overall;
    PerSeat<Means> by_seat;
    /// By entrant.
    std::vector<Meetings> against;
    /// By Status. Those that are ok are the seats that reported errors.
    std::array<std::int64_t, 4> failures{};
    double sum_of_mean_ms = 0;
    double max_ms = 0;
  };

  /// `groups_of(variant)` numbers the groups, such as "days 50", to which a variant belongs.
  /// Throws InputError for a tuning or a league, which have other reports.
  explicit ReportSums(const RunReader& reader,
                      const std::function<std::vector<int>(int variant)>& groups_of = {});

  /// With intervals that are cut to what is possible.
  Performance performance(const Means& means) const;
  Estimate lead(const Meetings& meetings) const;

  /// By entrant.
  std::vector<Bot> bots;
  /// The entrants, best first: by mean score or by rating, whichever the game is won on.
  std::vector<int> ranking;
  /// By group and entrant, for the pairs that have games.
  std::map<std::pair<int, int>, Means> groups;
  std::int64_t games = 0;
  std::int64_t blocks = 0;
  /// The number of games in the longest block.
  std::int64_t block_length = 0;
  /// The most points that one game gave out.
  double largest_total = 0;
  /// Whether line-ups met again under other seeds, and always with the same scores.
  bool seed_is_idle = false;

 private:
  struct VariantSums;

  void add(const GameRow& game, bool is_distinct, VariantSums& sums);
  void add_variant(const VariantSums& sums, const std::vector<int>& its_groups, bool by_score);
  void rank(const RunReader& reader);
  Estimate estimate(const AllAndDistinct<StratifiedMean>& mean) const;

  int players_;
};

}  // namespace landgrab
