#pragma once

#include <optional>
#include <vector>

#include "bots/voronoi/common/enemy_supply.hpp"
#include "bots/voronoi/common/own_supply.hpp"

namespace landgrab::voronoi {

/// Rates cells for one of our units at a time, while the others stay where they are. After `begin`,
/// repeat for each unit: `lift` it off the board, ask for its `gain` on any cells, and `place` it.
class PlacementEvaluator {
 public:
  /// The units are lifted in this order. One with no cell is not on the board yet.
  void begin(const View& view, EnemyForecast& forecast, const Valuation& valuation,
             std::vector<std::optional<Cell>> cells);

  /// Takes the next unit off the board. After the last one, makes ready for one more.
  void lift();

  /// The value that the lifted unit adds on that cell: the cells that it wins, the friends that it
  /// supplies and the enemies that it cuts off, less its own risk. A safe, useless cell gives 0.
  double gain(Cell cell);

  /// Puts the next unit on the board. With no cell, it stays off.
  void place(std::optional<Cell> cell);

  /// Whether the cell has supply, without the lifted unit, whatever the enemies do.
  bool is_safe(Cell cell) const { return certain_.supplies(cell); }

 private:
  /// The unions of some units' claims.
  struct Cover {
    Bitboard won;
    Bitboard denied;
    Bitboard certain;
  };

  void add(Cover& cover, Cell cell);
  double new_cells(const Claim& claim, const Bitboard& cover) const;

  Rules rules_;
  int seat_ = 0;
  EnemyForecast* forecast_ = nullptr;
  const Valuation* valuation_ = nullptr;
  std::vector<std::optional<Cell>> cells_;
  std::size_t lifted_ = 0;

  /// A claim cannot be taken out of a union, so `others_` is made of the units that were placed
  /// and those that wait: `waiting_[i]` covers the units from i on.
  Cover placed_{};
  std::vector<Cover> waiting_;
  Cover others_{};
  std::vector<Cell> other_cells_;
  double guard_distance_ = 0;
  OwnSupply expected_;
  OwnSupply certain_;
  PerSeat<EnemySupply> enemy_supplies_;
};

}  // namespace landgrab::voronoi
