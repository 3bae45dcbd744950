#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

/// Everything that a picture of one turn may show. Code that draws a frame needs none of the
/// game's rules.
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

  /// An event to show on a timeline. The game's folder in viewer/src gives each kind its look.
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

  /// The game's own number for the turn. After a rewind it is less than the count of turns played.
  int number = 0;
  int width = 0;
  int height = 0;
  /// The first layer has the owner of each cell at the end of the turn: 0 for nobody, or else the
  /// seat plus 1.
  std::vector<Layer> layers;
  /// Sorted by seat and then id. It includes the pieces that were lost in this turn.
  std::vector<Piece> pieces;
  std::vector<Piece> homes;
  std::vector<Mark> marks;
  /// How many cells each seat holds.
  PerSeat<int> cells{};
  /// Empty, or a JSON object with any further data for the game's folder in viewer/src.
  std::string facts;
};

}  // namespace landgrab
