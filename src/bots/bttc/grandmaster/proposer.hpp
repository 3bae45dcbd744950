#pragma once

#include <array>
#include <functional>
#include <vector>

#include "bots/bttc/grandmaster/plan_race.hpp"

namespace landgrab::bttc {

/// Proposes a few plans for seat 0 that differ in kind, by running the champion's planner with five
/// sets of weights. Each search starts from the route that it found in the previous round.
class Proposer {
 public:
  /// `forecasts` has an entry for each living rival. `current` is the plan being followed, if any,
  /// and its correction is the worth that earlier rollouts have added to it. The usual weights rate
  /// `routes` routes, and their plan comes first. Returns nothing if no plan takes a cell.
  std::vector<Candidate> propose(const State& state, const PerSeat<const Forecast*>& forecasts,
                                 const Candidate& current, int routes, Random& random,
                                 const std::function<bool()>& out_of_time);

  enum Style { usual, bold, wary, quick, positional, style_count };

 private:
  std::array<Route, style_count> routes_;
};

}  // namespace landgrab::bttc
