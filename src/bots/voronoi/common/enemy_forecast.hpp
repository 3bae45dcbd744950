#pragma once

#include "bots/voronoi/common/claim.hpp"
#include "bots/voronoi/common/move_predictor.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// The champion has a parameter of each name, which describes it.
struct ForecastWeights {
  double inside = 0;
  double lead = 0;
  double advance = 0;
  double fan = 0;
};

/// Where the enemies are expected at some future time, and the claims that our units would have
/// against them. Each `look_` function replaces the whole forecast.
struct EnemyForecast {
  /// The enemies after today's move.
  void look_at_tomorrow(const View& view, const MovePredictor& predictor,
                        const ForecastWeights& weights);
  /// The enemies when our units reach their posts. The further an enemy is from our units, the
  /// more days it is moved on.
  void look_further(const View& view, const MovePredictor& predictor,
                    const ForecastWeights& weights);
  /// The enemies after `days`, if they and their next recruits keep spreading out.
  void look_at_opening(const View& view, const MovePredictor& predictor,
                       const ForecastWeights& weights, double days);

  /// The enemies' expected places, and their territory if we had no units.
  Armies enemies;
  Territory without_us;
  DistanceField expected_field;
  /// The distance to the nearest cell that any enemy could be in.
  DistanceField possible_field;

  /// Claims against the expected places: the cells that a unit controls, and those that it takes
  /// from the enemies, which include the ties.
  ClaimCache won;
  ClaimCache denied;
  /// The cells that a unit controls whatever the enemies do.
  ClaimCache certain;

  /// Works out all of the above from `enemies`, which may be in any of the cells `possible`.
  void survey(const Rules& rules, const Bitboard& possible);

 private:
  Bitboard cells_in_reach(int size) const;
};

inline int days_to_next_recruit(const State& state) {
  return state.rules().spawn - (state.day() - 1) % state.rules().spawn;
}

/// Calls `visit(Cell)` for each cell that one move from `place` can end in.
template <class Visit>
void for_each_cell_in_reach(Point place, int size, Visit visit) {
  const Cell from = place.cell();
  for (int x = std::max(from.x - 1, 0); x <= std::min(from.x + 1, size - 1); ++x) {
    for (int y = std::max(from.y - 1, 0); y <= std::min(from.y + 1, size - 1); ++y) {
      const bool straight = x == from.x || y == from.y;
      if (straight || distance(place, nearest_in({x, y}, place)) <= 1) visit(Cell{x, y});
    }
  }
}

}  // namespace landgrab::voronoi
