#pragma once

#include <cstdint>
#include <vector>

#include "core/frame.hpp"

namespace landgrab {

/// The released form of a board, which Frame replaces.
struct Snapshot {
  struct Piece {
    Cell cell;
    int seat = 0;
  };

  int width = 0;
  int height = 0;
  /// Element y * width + x is a seat, or `nobody`.
  std::vector<int> owners;
  std::vector<Piece> pieces;

  template <class OwnerOf>
  static Snapshot of(int width, int height, OwnerOf owner_of) {
    Snapshot snapshot{width, height, {}, {}};
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) snapshot.owners.push_back(owner_of(Cell{x, y}));
    }
    return snapshot;
  }
};

struct Terminal;
std::string board_text(const Snapshot& snapshot, const Terminal& terminal);

namespace bttc {
struct State;
Snapshot snapshot_of(const State& state);
}  // namespace bttc

namespace voronoi {
class State;
Snapshot snapshot_of(const State& state);
}  // namespace voronoi

}  // namespace landgrab
