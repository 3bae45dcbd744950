#pragma once

#include <functional>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// Calls its argument for every game, a block's games together. It may be called more than once.
using GameSource = std::function<void(const std::function<void(const GameRow&)>&)>;

/// Bradley-Terry ratings on the Elo scale, with a mean of 0.
///
/// A game counts as a duel between each two of its seats, and a tie as half a win. Each entrant
/// also has one imagined draw, shared among the others, which keeps a clean sweep finite. Duels of
/// one block are not independent, so the variance is the sandwich estimate over blocks; but never
/// less than the model's own, because the sandwich is zero until something surprising happens.
std::vector<Estimate> rate(int entrants, const GameSource& games);

/// Calls visit(seat, other) for each two seats that hold different entrants, once.
template <class Visit>
void for_each_duel(const GameRow& game, Visit visit) {
  for (int seat = 0; seat < game.players; ++seat) {
    for (int other = seat + 1; other < game.players; ++other) {
      if (game.entrants[seat] != game.entrants[other]) visit(seat, other);
    }
  }
}

}  // namespace landgrab
