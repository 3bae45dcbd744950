#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "bots/voronoi/grandmaster/strategy.hpp"
#include "core/random.hpp"
#include "voronoi/search/search_state.hpp"

namespace landgrab::voronoi {

/// Defends a small army against enemies that walk straight at its home. No guard can stop one that
/// arrives, and there are too few units to trade, so each must be let past one unit and cut off
/// while another is still nearer to home. That takes tens of days of walking, so the routes of all
/// units, and of the recruits to come, are improved by hill climbing on exact rollouts.
class RushSearch {
 public:
  /// Of each seat's units, by id.
  using Places = PerSeat<std::map<int, Point>>;

  explicit RushSearch(Seed seed) : random_(seed) {}

  /// Call once a day. Returns whether a rush is on its way, and only then may the rest be called.
  bool observe(const View& view, const SceneTracker& tracker);

  /// The days, from today, for which the enemies' moves are forecast.
  int horizon() const { return horizon_; }
  /// Their moves on one of those days. Our units stand still.
  PerSeat<Moves> enemy_moves(const State& state) const;

  Courses plan(const View& view, const SceneTracker& tracker, int tries);

 private:
  /// Where a unit heads on each day from today.
  using Route = std::vector<Point>;

  struct Outcome {
    double worth = 0;
    bool loses_army = false;
  };

  void observe_chases(const SceneTracker& tracker);
  void forecast_enemies(const View& view, const SceneTracker& tracker);
  Point enemy_step(const Places& places, int seat, int id, Point place) const;
  void extend_routes(const View& view);
  Point draw_target(Point old, int day);
  void change(Route& route);
  Outcome rollout(const View& view);

  Random random_;
  Rules rules_;
  int seat_ = 0;
  /// The last days with a rush, and with a plan.
  int rush_day_ = 0;
  int plan_day_ = 0;
  int horizon_ = 0;
  PerSeat<bool> rushes_{};
  /// How near a unit has had to come for the seat's rushers to turn on it.
  PerSeat<double> chase_ranges_{};
  /// The ids of the rushers whose last step was straight at their nearest enemy.
  PerSeat<std::set<int>> chasers_;
  Places yesterday_;
  /// By id: each enemy's place after each day.
  PerSeat<std::map<int, Route>> enemies_;
  std::map<int, Route> routes_;
  std::optional<SearchState> state_;
};

}  // namespace landgrab::voronoi
