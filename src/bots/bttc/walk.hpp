#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "bttc/state.hpp"
#include "bttc/surround.hpp"
#include "core/notes.hpp"

namespace landgrab::bttc {

/// The cells that a pawn steps on, one for each round.
using Path = std::vector<Cell>;

/// A forward model for one player alone: the others take no cells.
struct Walk {
  Walk(const State& state, int seat) : own(state.owned[seat]), neutral(state.neutral) {}

  /// Returns the number of cells gained: the cell itself if it is neutral, and any that it
  /// surrounds.
  int step_on(Cell cell) {
    if (!neutral.has(cell)) return 0;
    neutral.remove(cell);
    own.add(cell);
    return 1 + fill_surrounded(cell, own, neutral);
  }

  Bitboard own;
  Bitboard neutral;
};

/// Draws a line for each straight stretch.
void draw_path(Cell from, std::span<const Cell> path, Notes& notes, std::string_view colour = "");

}  // namespace landgrab::bttc
