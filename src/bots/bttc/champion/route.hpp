#pragma once

#include <array>
#include <span>

#include "bttc/state.hpp"
#include "core/random.hpp"

namespace landgrab::bttc {

/// No plan looks further ahead.
inline constexpr int horizon = 100;

using Steps = std::array<Cell, horizon>;

/// A path as its corners, each walked to along x first. Changing one coordinate of one corner moves
/// one wall of a loop, which makes routes easy to improve by small steps.
class Route {
 public:
  /// A loop round a random rectangle near the pawn, or a way to a random neutral cell.
  static Route random(Cell pawn, const Bitboard& neutral, Random& random);

  Route mutated(Cell pawn, Random& random) const;

  /// Fills `steps` from its start, and returns that part.
  std::span<const Cell> trace(Cell pawn, Steps& steps) const;

  /// Drops the corners that the pawn has reached.
  void follow(Cell pawn);
  /// Drops the corners that lie beyond so many steps.
  void cut(Cell pawn, int steps);

  // Released, and defined in compat/.
  static Route to(Cell target);

 private:
  static constexpr int max_corners = 8;

  void insert(int index, Cell corner);
  void erase(int index);

  std::array<Cell, max_corners> corners_{};
  int count_ = 0;
};

}  // namespace landgrab::bttc
