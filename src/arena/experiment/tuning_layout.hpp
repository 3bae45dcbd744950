// Where a tuning's games lie in its database. Playing and reporting must agree on all of this.

#pragma once

#include <vector>

#include "arena/experiment/comparison.hpp"
#include "arena/schedule/line_ups.hpp"
#include "stats/spsa.hpp"

namespace landgrab::tuning_layout {

/// The first entrant is the bot at its starting values. The field follows, then the candidates.
inline constexpr int starting_entrant = 0;
inline constexpr int first_opponent = 1;

/// A random stream that no block has, as those count from 0.
inline Seed search_seed(Seed seed) { return Random::derive(seed, ~std::uint64_t{0}); }

/// The two sides of a probe are a block, with the same seat and field, so most luck cancels.
inline int candidate_seat(const RunReader& reader, std::int64_t block) {
  const auto variants = static_cast<int>(reader.variants().size());
  return static_cast<int>(line_up_index(block, variants) % reader.players());
}

/// Adds one side of a probe to its step's `differences`, of which there is one for each probe.
inline void add_probe_game(const RunReader& reader, const GameRow& game, Measure measure,
                           std::vector<double>& differences) {
  const double merit = game.merit(candidate_seat(reader, game.number / 2), measure);
  differences[game.number / 2 % std::ssize(differences)] += game.number % 2 == 0 ? merit : -merit;
}

/// Far beyond the search, and different for each length of it. So the check has fresh seeds, also
/// when a longer search later goes on in the same file.
inline std::int64_t first_check_game(std::int64_t steps) { return steps * most_games; }

inline Comparison::Layout check_after(std::int64_t steps, int tuned_entrant) {
  return {tuned_entrant, starting_entrant, first_opponent, first_check_game(steps)};
}

}  // namespace landgrab::tuning_layout
