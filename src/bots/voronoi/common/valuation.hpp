#pragma once

#include "bots/voronoi/common/move_predictor.hpp"
#include "bots/voronoi/common/target_selector.hpp"

namespace landgrab::voronoi {

/// The champion has a parameter of each name, which describes it.
struct ValuationWeights {
  double unit = 0;
  double unit_floor = 0;
  double kill = 0;
  double caution = 0;
  double least_risk = 0;
  double raid = 0;
  double raid_range = 0;
  double focus = 0;
  double hearth = 0;
  double guard = 0;
  double truce = 0;
  double ties = 0;
  /// A unit earns its worth over this many days, so with fewer left it is worth less.
  double days_to_earn = 40;
};

/// What cells and units are worth today. A plain cell is worth 1.
class Valuation {
 public:
  void appraise(const View& view, const ValuationWeights& weights, const TargetSelector& targets,
                const MovePredictor& predictor);

  /// The value of some cells of row x.
  double of(int x, Row cells) const {
    double sum = 0;
    while (cells != 0) {
      const Row past = cells + (cells & -cells);
      sum += sums_[x][past == 0 ? max_size : first_cell(past)] - sums_[x][first_cell(cells)];
      cells &= past;
    }
    return sum;
  }

  /// The value of killing a unit of `seat` on that cell.
  double of_enemy(int seat, Cell cell) const;

  /// The value of one of our units.
  double unit = 0;
  /// For each seat, the weight of its most harmful moves. Its expected moves get the rest.
  PerSeat<double> risk{};
  /// The worth of a disputed cell.
  double ties = 0;
  /// Some unit should be this near to home, and each cell beyond costs `guard_cost`.
  double guard_range = 0;
  double guard_cost = 0;

 private:
  using Map = std::array<std::array<float, max_size + 1>, max_size>;

  void appraise_cells(const View& view, const ValuationWeights& weights,
                      const TargetSelector& targets);

  /// Running sums along each row.
  Map sums_{};
  /// By the distance from a corner along x and y: 1 there, and falling away.
  Map nearness_{};
  PerSeat<double> kill_{};
  Cell home_;
};

}  // namespace landgrab::voronoi
