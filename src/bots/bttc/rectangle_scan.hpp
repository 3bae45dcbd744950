#pragma once

#include <algorithm>

#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

/// A path that surrounds a region, and the cells that walking it gains.
struct Closure {
  Path path;
  /// The cells that it surrounds.
  Bitboard inside;
  int gain = 0;
  double score = 0;
};

struct ClosureScoring {
  /// How many rounds a step towards the rectangle counts for.
  double approach = 2;
  /// Added to every path's rounds, which favours large areas.
  double overhead = 0;
  /// The gain is capped at this many cells.
  int enough = area;

  double of(int gain, int approach_steps, int other_steps) const {
    return std::min(gain, enough) / (approach * approach_steps + other_steps + overhead);
  }
};

/// The seat's best rectangle of 3 x 3 or more that holds no enemy cell, with the shortest way to
/// finish its outline. The path is empty if there is none.
Closure best_rectangle(const State& state, int seat, const ClosureScoring& rating);

/// The best elbow that surrounds something, whatever its shape, by joining the seat's cells.
Closure best_join(const State& state, int seat, const ClosureScoring& rating);

}  // namespace landgrab::bttc
