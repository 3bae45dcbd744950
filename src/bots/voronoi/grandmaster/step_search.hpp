#pragma once

#include <span>

#include "bots/voronoi/grandmaster/policy_network.hpp"
#include "bots/voronoi/grandmaster/position_evaluator.hpp"
#include "bots/voronoi/grandmaster/scene_tracker.hpp"

namespace landgrab::voronoi {

/// The grandmaster has a parameter of each name, which describes it. The network was trained beside
/// a search with these values.
struct SearchWeights {
  double network = 0.09;
  double safety = 4.5;
  double threat = 3;
  double margin = 1.9;
  double enemy_margin = 3.3;
  double unit = 18'000;
  double kill = 0.45;
  double caution = 2;
  double raid = 4.1;
};

/// The `guard` of the search's valuation.
inline constexpr double home_guard = 0.8;

/// Rates a unit's steps by tomorrow's exact territory, kills and losses, and by everyone's safety.
/// After `begin`, repeat for each unit of the front: `rate` its steps, and `place` it.
class StepSearch {
 public:
  explicit StepSearch(const SearchWeights& weights) : weights_(weights) {}

  /// Call once a day, when the tracker has observed it.
  void observe(const View& view, const SceneTracker& tracker);

  /// `places` are where our units in the scene are bound, with those of the front first.
  void begin(const View& view, std::span<const Point> places);

  /// What to add to each logit of the next unit's policy. Only the likeliest `cells` that it can
  /// enter are tried, and the steps into any other are ruled out.
  Logits rate(Point from, const Logits& logits, int cells);
  void place(Point place) { evaluator_.place(place); }

 private:
  void forecast_enemies(const View& view, const SceneTracker& tracker);

  SearchWeights weights_;
  int size_ = 0;
  MovePredictor predictor_{true};
  TargetSelector targets_;
  Valuation valuation_;
  EnemyForecast tomorrow_;
  PositionEvaluator evaluator_;
};

}  // namespace landgrab::voronoi
