#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "bots/voronoi/grandmaster/supply_link.hpp"

namespace landgrab::voronoi {

/// Turns a link's margin into the chance that the link holds.
struct LinkModel {
  /// A link with this margin or more always holds, and one with minus `lost` or less never does.
  float safe = 4;
  float lost = 0.4F;

  float chance(float margin) const;
};

/// One player's units, joined by links to their neighbours. A unit's safety, from 0 to 1, is the
/// product of the links' chances along its best path home. The rules say only whether a unit has
/// supply today; its safety falls gradually as enemies close in, days before it is cut off.
class SupplyGraph {
 public:
  /// Empties the graph. `enemies` are the other players' sites, which must outlive it.
  void reset(Site home, int size, LinkModel model, const std::array<const Sites*, 3>& enemies);

  /// Adds a unit, with the value of killing it. The site may be `off_board`.
  void add(Site site, float value = 1);

  /// Links the units. Call it once every player's units have been added.
  void connect_all();

  const Sites& sites() const { return sites_; }
  float safety(int unit) const { return safety_[unit]; }

  // For the player whose units are being moved.

  /// Takes a unit off the board.
  void remove(int unit);
  /// Puts a unit that is off the board on `site`.
  void insert(int unit, Site site);
  /// The change in the sum of all safeties if a unit were inserted on `site`, less 1. It is 0 for a
  /// unit that is safe and helps nobody.
  float gain_from_unit(Site site);

  // For the other players. Call the first two after the mover's sites have changed.

  void enemy_removed(Site site);
  void enemy_inserted(Site site);
  /// The fall in the sum of the units' values times their safeties, if an enemy stood on `site`.
  /// It ignores the rare link, already cut, whose estimated margin the enemy would raise.
  float loss_to_enemy(Site site);

 private:
  struct Edge {
    int unit = -1;
    int link = -1;
  };

  /// The nearest unit in each eighth of the compass, nearest first, and then -1s.
  std::array<int, 8> neighbours(Site site, int except) const;
  void connect(int unit);
  void set_angles(int link, const Angles& angles);
  void measure(int link);
  void find_nearest_enemy();
  float chance_of_home(float own_distance, float enemy_distance) const;
  void find_best_paths();
  bool is_on_a_best_path(int link) const;
  bool changes_paths(int link, float old_chance) const;
  float loss_with_weaker_links(float enemy_distance);

  Site home_;
  int size_ = 0;
  LinkModel model_;
  std::array<const Sites*, 3> enemies_{};
  /// From home to the nearest enemy.
  float enemy_distance_ = 0;

  // By unit. `edges_` may be longer than the others, to keep its storage.
  Sites sites_;
  std::vector<float> values_;
  std::vector<float> home_distances_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<float> safety_;
  /// The first step of the best path, or no unit if that goes straight home.
  std::vector<Edge> parents_;
  /// The units with any safety, each after its parent.
  std::vector<int> order_;

  // By link.
  Links links_;
  std::vector<std::array<int, 2>> ends_;
  std::vector<float> chances_;

  // Working storage. Between calls `trial_` equals `safety_`.
  std::vector<float> trial_;
  std::vector<int> pending_;
  std::vector<Links::Threat> threats_;
  std::vector<std::pair<int, float>> old_chances_;
};

}  // namespace landgrab::voronoi
