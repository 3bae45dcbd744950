#pragma once

#include <array>
#include <span>

#include "bttc/state.hpp"
#include "core/random.hpp"

namespace landgrab::bttc {

/// The most steps in a plan.
inline constexpr int horizon = 100;

using Steps = std::array<Cell, horizon>;

/// A path stored as up to eight corners. The pawn walks to each along x first. Changing one
/// coordinate of one corner moves one wall of a loop, so a route can be improved by small changes.
class Route {
 public:
  /// A path around all or part of a random rectangle near the pawn.
  static Route random(Cell pawn, const Bitboard& neutral, Random& random);

  /// A copy with one corner added, removed or moved.
  Route mutated(Cell pawn, Random& random) const;

  /// Writes the path's cells to the front of `steps`, and returns the part that was written.
  std::span<const Cell> trace(Cell pawn, Steps& steps) const;

  /// Drops the corners that the pawn has reached.
  void follow(Cell pawn);
  /// Drops the corners that lie beyond that many steps.
  void cut(Cell pawn, int steps);

 private:
  static constexpr int max_corners = 8;

  void insert(int index, Cell corner);
  void erase(int index);

  std::array<Cell, max_corners> corners_{};
  int count_ = 0;
};

}  // namespace landgrab::bttc
