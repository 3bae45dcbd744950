#pragma once

#include <cstdint>
#include <functional>

#include "core/random.hpp"
#include "core/seats.hpp"

namespace landgrab {

inline constexpr int most_games = 1'000'000'000;
inline constexpr int max_entrants = 100;

/// One game of a schedule.
struct Pairing {
  std::int64_t number = 0;
  /// The games of one round share their seed and their options.
  std::int64_t round = 0;
  int variant = 0;
  Seed seed = 0;
  /// The entrant in each seat; `nobody` in those that the game does not use.
  PerSeat<int> entrants{nobody, nobody, nobody, nobody};

  friend bool operator==(const Pairing&, const Pairing&) = default;
};

/// A pure function of the game's number, which is why a run can stop, resume and be shared out.
using Schedule = std::function<Pairing(std::int64_t number)>;

/// A game with its seats still empty. Rounds take the variants in turn.
inline Pairing pairing_in_round(std::int64_t number, std::int64_t round, int variants, Seed seed) {
  // 53 bits are exact in every JSON reader.
  const auto bits = static_cast<std::uint64_t>(Random::derive(seed, round));
  return {number, round, static_cast<int>(round % variants), static_cast<Seed>(bits >> 11)};
}

}  // namespace landgrab
