#pragma once

#include <vector>

#include "bots/voronoi/grandmaster/scene_tracker.hpp"

namespace landgrab::voronoi {

inline constexpr double usual_focus = 0.03;

/// Divides one army into the front, which the network moves, and the reserves, each of which
/// marches to the sector of the border that is shortest of units.
class Reserves {
 public:
  struct Duty {
    int id = 0;
    bool is_at_front = false;
    /// Today's step for a reserve. A unit at the front has one too, unless it is exposed.
    Point march;
  };

  /// Call once a day. `focus` is the share of the army by which a sector's need rises, for each
  /// board's side that it is nearer to the victim's home.
  void assign(const State& state, int seat, const SceneTracker& tracker, double focus);

  /// In the army's order.
  const std::vector<Duty>& duties() const { return duties_; }
  int victim() const { return victim_; }

 private:
  std::vector<Duty> duties_;
  int victim_ = nobody;
};

}  // namespace landgrab::voronoi
