// What the grandmaster's network sees of a position, and what its outputs mean. The
// weights must be trained again after any change to it.

#pragma once

#include "bots/bttc/grandmaster/prospects.hpp"
#include "search/network_shape.hpp"

namespace landgrab::bttc {

/// The actions are a step in each direction, and staying.
inline constexpr int stay = 4;
inline constexpr int step_count = 5;

/// A bit for each action. Staying is allowed only on a neutral cell, which a rival must be sharing.
int legal_actions(const State& state, int seat);

inline Cell after_action(Cell pawn, int action) {
  return action == stay ? pawn : ahead_of(pawn, action);
}

/// The action that leads to `next`, which is the pawn's cell or a neighbour.
inline int action_towards(Cell pawn, Cell next) {
  int action = 0;
  while (action < stay && ahead_of(pawn, action) != next) ++action;
  return action;
}

/// Describes the position to a living player.
void write_inputs(const Board& board, const PerSeat<Prospects>& prospects, int seat,
                  NetworkInput& input);

}  // namespace landgrab::bttc
