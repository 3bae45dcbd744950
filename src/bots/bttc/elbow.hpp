// The strategy of a contestant's post-mortem, as he describes it. docs/bttc-bots.md explains it.

#pragma once

#include "bots/bttc/walk.hpp"
#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

/// A path to a cell with at most one corner.
struct Elbow {
  Cell target;
  bool x_first = true;

  Cell step_from(Cell cell) const {
    return step_towards(cell, x_first || cell.y == target.y ? target : Cell{cell.x, target.y});
  }

  Path path_from(Cell cell) const;
  /// The cells that the seat gains by walking the path, if the others take none.
  int cells_taken(const State& state, int seat) const;
};

BotRecipe<BackToTheCode> elbow_bot();

}  // namespace landgrab::bttc
