#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

/// One turn with all that a picture of it may show, so that whoever draws it needs no rules.
struct Frame {
  /// A byte for each cell: element y * width + x.
  struct Layer {
    std::string_view name;
    std::vector<std::uint8_t> cells;
  };

  /// The middle of the cell (0, 0) is (0.5, 0.5).
  struct Piece {
    int seat = 0;
    int id = 0;
    double x = 0;
    double y = 0;
    bool lost = false;

    Cell cell() const { return {static_cast<int>(x), static_cast<int>(y)}; }
  };

  /// Something to find again on a timeline.
  struct Mark {
    std::string_view kind;
    int seat = 0;
    int amount = 0;
    /// For a rewind, the turn whose board came back.
    int since = 0;
  };

  /// A seat, or `nobody`.
  int owner(Cell cell) const { return layers.front().cells[cell.y * width + cell.x] - 1; }

  /// A frame whose one layer holds `owner_of(Cell)`, which is a seat or `nobody`.
  template <class OwnerOf>
  static Frame of_owners(int width, int height, OwnerOf owner_of) {
    Frame frame{0, width, height, {{"owners", {}}}};
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) frame.layers[0].cells.push_back(owner_of(Cell{x, y}) + 1);
    }
    return frame;
  }

  /// The day or round, which need not be the count of turns played.
  int number = 0;
  int width = 0;
  int height = 0;
  /// The first is who holds each cell as the turn ends: 0 for nobody, or else the seat plus 1.
  std::vector<Layer> layers;
  /// In order of seat, then id, with those that were lost in this turn.
  std::vector<Piece> pieces;
  std::vector<Piece> homes;
  std::vector<Mark> marks;
  PerSeat<int> cells{};
  /// A JSON object of whatever else the game's drawing in viewer/ reads.
  std::string facts;
};

}  // namespace landgrab
