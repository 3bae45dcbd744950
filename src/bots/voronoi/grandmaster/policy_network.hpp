#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "bots/voronoi/grandmaster/inputs.hpp"
#include "bots/voronoi/point.hpp"
#include "search/network.hpp"
#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// The chance of each action.
using Policy = std::array<float, action_count>;

/// A step of length 1, or none for `stay`.
Point step_of(int action);
Point mean_step(const Policy& policy);

/// What the grandmaster tells its network to play for. In a game of four, a trade of units helps
/// the other two.
inline constexpr Prices grandmaster_prices{3, 0.4F, 4};

inline constexpr int largest_trained_army = 90;

/// Follows a game, and keeps its scene. A larger army than those in training is thinned out, most
/// of all far from the enemies, so that the time grows with the front and not with the army. Units
/// are given by their index in their army.
class SceneTracker {
 public:
  /// Call once a day. After a skipped day, all units are taken to have stood still.
  void observe(const State& state);

  const Scene& scene() const { return scene_; }

  /// For a unit that was thinned out, these two answer for one nearby.
  int in_scene(int seat, int index) const { return in_scene_[seat][index]; }
  double enemy_range(int seat, int index) const;

  /// The units that the thinning kept.
  const std::vector<int>& kept(int seat) const { return kept_[seat]; }
  Point last_step(int seat, int index) const { return last_steps_[seat][index]; }

 private:
  void measure_steps(const State& state);
  void add_army(const State& state, int seat);

  int day_ = 0;
  Armies yesterday_;
  PerSeat<std::vector<Point>> last_steps_;
  PerSeat<std::vector<int>> kept_;
  PerSeat<std::vector<int>> in_scene_;
  Scene scene_{};
};

/// Runs a network on the scene.
class PolicyNetwork : public SceneTracker {
 public:
  explicit PolicyNetwork(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

  Policy policy(int seat, int index, const Prices& prices) const;
  /// The rewards that the unit expects, in usual prices of a unit and discounted by 2% a day.
  float value(int seat, int index, const Prices& prices) const;

 private:
  NetworkOutput evaluate(int seat, int index, const Prices& prices) const;

  std::shared_ptr<const Network> network_;
};

}  // namespace landgrab::voronoi
