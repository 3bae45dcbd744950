// The released form of a tournament's sums, which ReportSums replaces. It keeps every variant
// apart, so its memory grows as the bots times the variants.

#pragma once

#include <array>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// An entrant's results in some of the games, kept apart by variant.
struct ResultSums {
  explicit ResultSums(int variants) : scores(variants), shares(variants), places(variants) {}

  void add(const GameRow& game, int seat);
  /// In the variants that are marked.
  ResultSums only(const std::vector<bool>& variants) const;
  std::int64_t seats() const;

  std::vector<BlockSums> scores;
  std::vector<BlockSums> shares;
  std::vector<BlockSums> places;
};

/// How one entrant did against another, in the games that both played.
struct HeadToHead {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  BlockSums leads;
};

struct Standing {
  Standing(int id, int variants, int players, int entrants)
      : entrant(id), form(variants), by_seat(players, ResultSums(variants)), against(entrants) {}

  int entrant;
  std::int64_t games = 0;
  /// First places alone, and shared.
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  Estimate rating;
  ResultSums form;
  std::vector<ResultSums> by_seat;
  std::vector<HeadToHead> against;
  /// By Status; those that are ok are seats that reported errors.
  std::array<std::int64_t, 4> troubles{};
  double sum_of_mean_ms = 0;
  double max_ms = 0;
};

struct Standings {
  /// Throws InputError for a tuning, whose every candidate plays a single game.
  explicit Standings(const RunReader& reader);

  /// Best first: by mean score or by rating, as the game is won.
  std::vector<Standing> table;
  /// By entrant, and without the copies if the seed is idle: what the intervals rest on.
  std::vector<Standing> distinct;
  std::int64_t games = 0;
  /// The most points that one game gave out.
  double largest_total = 0;
  /// Whether some line-up met again under another seed, and every time with the same scores.
  bool seed_is_idle = false;
};

}  // namespace landgrab
