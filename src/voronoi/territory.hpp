#pragma once

#include <string>

#include "voronoi/army.hpp"
#include "voronoi/bitboard.hpp"
#include "voronoi/rules.hpp"

namespace landgrab::voronoi {

/// Who controls each cell. A cell that is in nobody's set is disputed.
struct Territory {
  PerSeat<Bitboard> controlled{};
  PerSeat<int> cells{};

  /// Works out the whole map afresh. Every unit must stand on the board.
  void survey(const Armies& armies, const Rules& rules);

  /// A seat, or `nobody`.
  int owner(Cell cell) const;

  /// Byte x * size + y is `disputed`, or `disputed` + 1 + the seat that controls (x, y).
  std::string to_bytes(int size, char disputed = 0) const;
  void write_bytes(char* bytes, int size, char disputed) const;

  friend bool operator==(const Territory&, const Territory&) = default;
};

}  // namespace landgrab::voronoi
