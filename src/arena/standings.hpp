#pragma once

#include <array>
#include <vector>

#include "arena/archive.hpp"
#include "arena/means.hpp"

namespace landgrab {

/// An entrant's results in some of the games, kept apart by variant.
struct Form {
  explicit Form(int variants) : scores(variants), shares(variants), places(variants) {}

  void add(const GameRow& game, int seat);
  /// In the variants that are marked.
  Form only(const std::vector<bool>& variants) const;
  std::int64_t seats() const;

  std::vector<RoundSums> scores;
  std::vector<RoundSums> shares;
  std::vector<RoundSums> places;
};

/// How one entrant did against another, in the games that both played.
struct HeadToHead {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  RoundSums leads;
};

struct Standing {
  Standing(int id, int variants, int players, int entrants)
      : entrant(id), form(variants), by_seat(players, Form(variants)), against(entrants) {}

  int entrant;
  std::int64_t games = 0;
  /// First places alone, and shared.
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  Estimate rating;
  Form form;
  std::vector<Form> by_seat;
  std::vector<HeadToHead> against;
  /// By Status; those that are ok are seats that reported errors.
  std::array<std::int64_t, 4> troubles{};
  double sum_of_mean_ms = 0;
  double max_ms = 0;
};

/// All the sums of a report. Its memory does not grow with the number of games.
struct Standings {
  /// Throws InputError for a tuning, whose every candidate plays a single game.
  explicit Standings(const Archive& archive);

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
