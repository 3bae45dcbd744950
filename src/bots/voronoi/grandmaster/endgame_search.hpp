#pragma once

#include <array>
#include <optional>
#include <vector>

#include "bots/voronoi/common/move_predictor.hpp"
#include "bots/voronoi/grandmaster/intents.hpp"
#include "core/random.hpp"
#include "voronoi/game.hpp"
#include "voronoi/search/search_state.hpp"

namespace landgrab::voronoi {

/// Finds better goals for the last days of a game, when cells matter more than armies. It plays
/// rollouts in which each of our units walks straight to a target, and moves the targets by hill
/// climbing on the score.
class EndgameSearch {
 public:
  explicit EndgameSearch(Seed seed) : random_(seed) {}

  /// Sets the `target` of each unit that gains by leaving its goal or course, and clears the
  /// others. Before the endgame, and on a crowded board, it clears all.
  void plan(const View& view, const MovePredictor& predictor, const UnitPlans& plans, int tries,
            Intents& intents);

 private:
  /// A rollout plays this many days, spread evenly up to the horizon.
  static constexpr int stages = 6;
  /// Each enemy's cell at each stage.
  using Scenario = std::array<PerSeat<std::vector<Cell>>, stages>;

  void set_up(const View& view, const MovePredictor& predictor, const UnitPlans& plans);
  double rollout(const Scenario& scenario);
  double mean_cells();
  bool try_target(int unit, Point target, double required_gain);

  Random random_;
  int seat_ = 0;
  double horizon_ = 0;
  /// Units have their first index as their id, since losses change the indices.
  std::optional<SearchState> state_;
  /// In the first, the enemies stop where they would meet our units. In the second they walk on.
  std::array<Scenario, 2> scenarios_;
  std::vector<Point> starts_;
  std::vector<Point> targets_;
  double best_cells_ = 0;
  PerSeat<SearchState::Destinations> destinations_;
};

}  // namespace landgrab::voronoi
