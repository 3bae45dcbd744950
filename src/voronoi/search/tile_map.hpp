#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "voronoi/territory.hpp"

namespace landgrab::voronoi {

/// The territory in tiles of 8 x 8 cells, kept up to date as single units move.
///
/// Each tile remembers its reach: the greatest distance from one of its cells to the nearest unit.
/// A unit that is beyond a tile's reach, both before and after its move, cannot change that tile.
class TileMap {
 public:
  static constexpr int side = 8;
  static constexpr int max_tiles = max_size / side;

  /// Bit 8 x + y of `cells[seat]` is the cell (x, y) of the tile whose corner is `origin`.
  struct Tile {
    Cell origin;
    PerSeat<std::uint64_t> cells{};
    /// Squared.
    std::int16_t reach = 0;
  };

  /// Starts afresh. `territory` must be that of `armies`.
  void reset(const Armies& armies, const Rules& rules, const Territory& territory);

  /// Moves a unit, and appends to `replaced` the tiles as they were. Under the 2022 rules the unit
  /// must neither leave nor enter a cell that holds an enemy.
  void move(int seat, int unit, Cell to, std::vector<Tile>& replaced);

  /// To undo a move, set the unit's site back and restore each tile that the move replaced.
  void set_site(int seat, int unit, Cell cell);
  void restore(const Tile& tile);

  const PerSeat<std::uint64_t>& cells(Cell origin) const {
    return cells_[origin.x / side][origin.y / side];
  }

  /// One seat's units that count as nearest cells, padded to a whole number of vectors.
  struct Sites {
    std::vector<std::int16_t> x;
    std::vector<std::int16_t> y;
    int count = 0;
  };

 private:
  void measure(Cell origin, int bound);

  template <class Value>
  using ByTile = std::array<std::array<Value, max_tiles>, max_tiles>;

  int tiles_ = 0;
  PerSeat<Sites> sites_;
  /// Each unit's place among its seat's sites.
  PerSeat<std::vector<int>> slots_;
  ByTile<PerSeat<std::uint64_t>> cells_{};
  ByTile<std::int16_t> reach_{};
  /// The cells that can be owned: those on the board that the 2022 rules do not set aside.
  ByTile<std::uint64_t> open_{};
};

}  // namespace landgrab::voronoi
