#pragma once

#include "bots/voronoi/formation.hpp"
#include "bots/voronoi/roster.hpp"

namespace landgrab::voronoi {

/// Turns posts into today's moves: each soldier takes the cell that is best for tomorrow's exact
/// supply, kills and territory, and for getting on towards its post.
class March {
 public:
  explicit March(const Weights& weights) : weights_(weights) {}

  /// Returns where each soldier goes, in the army's order.
  std::vector<Point> steps(const View& view, Outlook& tomorrow, const Stakes& stakes,
                           const Roster& roster);

 private:
  Point best_step(const Soldier& soldier, Point aim, bool thorough);
  Point following_step(const Soldier& soldier, Point aim, Point home) const;
  Point entry(Point from, Cell cell, Point aim) const;

  Weights weights_;
  int size_ = 0;
  const Stakes* stakes_ = nullptr;
  Formation formation_;
};

}  // namespace landgrab::voronoi
