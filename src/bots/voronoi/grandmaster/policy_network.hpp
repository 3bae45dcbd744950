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

/// Runs the trained network on a position. A large army is thinned out first, most of all far from
/// the enemies, so that the time grows with the front and not with the army. Units are given by
/// their index in their army.
class PolicyNetwork {
 public:
  explicit PolicyNetwork(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

  /// Call once a day. After a skipped day, all units are taken to have stood still.
  void observe(const State& state);

  /// For a unit that was thinned out, these two answer for one nearby.
  Policy policy(int seat, int index, const Prices& prices) const;
  double enemy_range(int seat, int index) const;

  /// The units that the thinning kept.
  const std::vector<int>& kept(int seat) const { return kept_[seat]; }
  Point last_step(int seat, int index) const { return last_steps_[seat][index]; }

 private:
  void measure_steps(const State& state);
  void add_army(const State& state, int seat);

  std::shared_ptr<const Network> network_;
  int day_ = 0;
  Armies yesterday_;
  PerSeat<std::vector<Point>> last_steps_;
  PerSeat<std::vector<int>> kept_;
  PerSeat<std::vector<int>> in_scene_;
  Scene scene_{};
  std::vector<SceneUnit> units_;
  std::vector<Surroundings> around_;
};

}  // namespace landgrab::voronoi
