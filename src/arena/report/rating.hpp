#pragma once

#include <functional>
#include <vector>

#include "arena/store/run_reader.hpp"
#include "stats/means.hpp"

namespace landgrab {

/// Calls its argument for every game, a block's games together. It may be called more than once.
using GameSource = std::function<void(const std::function<void(const GameRow&)>&)>;

/// The ratings of stats/bradley_terry.hpp, where a game is a duel between each two of its seats.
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
