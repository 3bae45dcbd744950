#pragma once

#include <span>
#include <vector>

#include "bots/voronoi/point.hpp"

namespace landgrab::voronoi {

/// The units of every seat but `own_seat`, in order of seat.
Army enemies_of(const Armies& armies, int own_seat);

/// A k-d tree over some units, which finds the nearest in about logarithmic time. Of several units
/// that are equally near it gives the first, exactly as a scan of the list would.
class UnitIndex {
 public:
  /// What "equally near" compares. Two squares that differ can have the same rounded root.
  enum class Metric { squared_distance, distance };

  /// The units must outlive the index, and stay where they are.
  explicit UnitIndex(std::span<const Unit> units, Metric metric = Metric::squared_distance);

  /// Null if no unit is left.
  const Unit* nearest(Point to) const;

  /// Leaves out a unit that `nearest` gave.
  void remove(const Unit& unit);

 private:
  /// The units `order_[begin]` to `order_[end - 1]`. Node n has the children 2n and 2n + 1.
  struct Node {
    int begin = 0;
    int end = 0;
    /// The bounding box, and the least index, of those that are left.
    Point low;
    Point high;
    int first = 0;
  };

  /// A unit's distance and index, or a lower bound on those of a node's units.
  struct Candidate {
    double distance = 0;
    int index = 0;

    bool beats(const Candidate& other) const {
      return distance < other.distance || (distance == other.distance && index < other.index);
    }
  };

  void build(int node, int begin, int end);
  void fit_to_units(Node& node) const;
  double measure(Point offset) const;
  Candidate bound(int node, Point to) const;
  void search(int node, Point to, Candidate& best) const;

  std::span<const Unit> units_;
  Metric metric_;
  std::vector<int> order_;
  std::vector<int> leaf_of_;
  std::vector<Node> nodes_;
};

}  // namespace landgrab::voronoi
