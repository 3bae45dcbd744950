#pragma once

#include "bots/bttc/grandmaster/evaluator.hpp"
#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

/// The largest fill that a rival's known steps will make, and that seat 0 can reach first. A raid
/// arrives as late as it can, so that we finish our own work and the rival wastes the most rounds.
struct Raid {
  Raid(const State& state, const PerSeat<Path>& steps);

  /// The policy after `round` rounds, without the actions that would make us late.
  Policy restrict(Policy policy, Cell pawn, int round) const;

  Bitboard fill;
  int rival = 0;
  /// The rounds in which we must reach the fill, or 0 if there is nothing to raid.
  int rounds = 0;
};

}  // namespace landgrab::bttc
