#pragma once

#include <optional>
#include <vector>

#include "bots/voronoi/champion/enemy_supply.hpp"
#include "bots/voronoi/champion/own_supply.hpp"

namespace landgrab::voronoi {

/// Our units on their cells, improved one at a time: `lift` a unit, ask its `gain` on any number
/// of cells, and `place` it.
class PlacementEvaluator {
 public:
  /// The units are lifted in this order. One with no cell is not on the board yet.
  void begin(const View& view, EnemyForecast& forecast, const Valuation& valuation,
             std::vector<std::optional<Cell>> cells);

  /// Takes the next unit off the board. After the last one, makes ready for one more.
  void lift();

  /// What the lifted unit adds on that cell, beside one that idles in safety: the cells it wins,
  /// the friends it supplies and the enemies it cuts off, less its own risk.
  double gain(Cell cell);

  /// With no cell, it stays off the board.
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
