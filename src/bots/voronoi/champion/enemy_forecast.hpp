#pragma once

#include "bots/voronoi/champion/claim.hpp"
#include "bots/voronoi/champion/move_predictor.hpp"
#include "bots/voronoi/champion/weights.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// The enemies at some time to come, and what a unit of ours could claim against them.
struct EnemyForecast {
  /// After today's move.
  void look_at_tomorrow(const View& view, const MovePredictor& predictor, const Weights& weights);
  /// When our units reach their posts, which is the later the further apart the armies are.
  void look_further(const View& view, const MovePredictor& predictor, const Weights& weights);
  /// In so many days, if they keep spreading out and their next recruits do the same.
  void look_at_opening(const View& view, const MovePredictor& predictor, const Weights& weights,
                       double days);

  /// Where they are expected, and their territory if we had no units.
  Armies enemies;
  Territory without_us;
  DistanceField expected_field;
  /// To every cell that any of them may be in.
  DistanceField possible_field;

  /// Against the expected moves: the cells that a unit wins, and those that it keeps from them.
  ClaimCache won;
  ClaimCache denied;
  /// The cells that it wins whatever they do.
  ClaimCache certain;

 private:
  Bitboard cells_in_reach(int size) const;
  void survey(const Rules& rules, const Bitboard& possible);
};

inline int days_to_next_recruit(const State& state) {
  return state.rules().spawn - (state.day() - 1) % state.rules().spawn;
}

/// The point of `cell` that is nearest to `to`, a hair inside it.
inline Point nearest_in(Cell cell, Point to) {
  constexpr double hair = 1e-6;
  return {std::clamp(to.x, cell.x + hair, cell.x + 1 - hair),
          std::clamp(to.y, cell.y + hair, cell.y + 1 - hair)};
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
