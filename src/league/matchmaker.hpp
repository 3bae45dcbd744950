#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "core/random.hpp"
#include "results/league_report.hpp"

namespace landgrab {

/// Chooses the games that tell the most about a league's active versions.
///
/// Each block is built around the version whose rating is least certain. Its opponents are drawn at
/// random, with a preference for close and uncertain ratings, and all take every seat once. The
/// matchmaker keeps rough ratings of its own, so that a choice takes time only in proportion to the
/// number of versions.
class Matchmaker {
 public:
  Matchmaker(Seed seed, std::vector<int> player_counts, int variants);

  /// All versions so far, by entrant.
  void set_versions(const std::vector<BotVersion>& versions);
  int active_count() const { return static_cast<int>(active_.size()); }

  /// Counts a game of an earlier run. Call `restart` after the last.
  void recall(const GameRow& game);
  /// Forgets the games that were chosen and never ended, and rates all versions afresh.
  void restart();

  /// The game with that number, which must be one more than the last. Needs two active versions.
  Pairing next(std::int64_t number);
  /// Takes the result of a game that `next` chose.
  void learn(const GameRow& game);

 private:
  /// A Bradley-Terry rating, with the counts that it rests on.
  struct Contender {
    bool is_active = true;
    bool is_anchor = false;
    /// The exponential of the rating in logits, and of what was expected before any game.
    double odds = 1;
    double prior_odds = 1;
    /// The inverse of the rating's variance.
    double precision = 0;
    double points = 0;
    /// Duels, by opponent. A game is a duel between each two of its seats.
    std::map<int, double> duels;
    double duels_under_way = 0;
    /// Games chosen or played, by player count and variant.
    std::vector<std::int32_t> games;

    double variance() const { return 1 / (precision + duels_under_way / 4); }
  };

  void plan_block(std::int64_t number);
  int draw_opponent(const std::vector<int>& line_up, const std::vector<int>& candidates,
                    Random& random);
  int rarest_variant(const std::vector<int>& line_up) const;
  std::size_t cell_of(int players, int variant) const;
  bool needs_link() const;
  void count_seats(const Pairing& game, int players);
  void count_duels(const GameRow& game);
  void rate(Contender& contender) const;

  Seed seed_;
  std::vector<int> player_counts_;
  int variants_;
  std::vector<Contender> contenders_;
  std::vector<int> active_;
  /// Replaced versions that have games.
  std::vector<int> veterans_;
  PerSeat<std::int64_t> games_by_count_{};
  std::vector<std::int64_t> games_by_variant_;
  std::int64_t blocks_ = 0;
  /// The rest of the current block.
  std::deque<Pairing> planned_;
  std::vector<double> cumulative_weights_;
};

}  // namespace landgrab
