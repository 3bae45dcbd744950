// The two ways to play a game with someone else's referee. Both throw RefereeFailure.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "match/external/outside_bot.hpp"
#include "match/referee/referee_process.hpp"
#include "match/spectator.hpp"

namespace landgrab::custom {

// The protocol `arguments`: the referee starts the bots, and prints the result.

struct RefereedGame {
  Result result;
  /// The seed that the referee says it used.
  std::optional<Seed> seed;
};

RefereedGame play_by_arguments(const RefereeCall& call, const Fixture& fixture,
                               Spectators spectators);

// The protocol `relay`: landgrab starts the bots, and passes lines between them and the referee.

/// The options with the seat's own clock, if it has one. Throws InputError.
Settings clock_of(const Fixture& fixture, int seat);

/// Whether the referee expects ###Seed. Older ones take any first line for ###Start.
bool takes_seed_line(const RefereeCall& call, const Fixture& fixture);

/// What the referee says before it first asks a bot for an answer.
std::string relay_opening(const RefereeCall& call, const Fixture& fixture, bool sends_seed);

Result play_by_relay(const RefereeCall& call, const Fixture& fixture, bool sends_seed,
                     const std::vector<OutsideBot>& bots, Spectators spectators);

}  // namespace landgrab::custom
