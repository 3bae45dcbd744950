// Chooses among a few candidate plans by playing rollouts of each (sequential halving).

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bots/bttc/champion/planner.hpp"
#include "bttc/rollout.hpp"

namespace landgrab::bttc {

/// One plan for seat 0. Its worth is in cells, and only differences between candidates matter.
struct Candidate {
  double worth() const { return prior + correction; }

  Route route;
  Path path;
  /// The worth before any rollout.
  double prior = 0;
  /// What the rollouts add to the prior.
  double correction = 0;
};

/// Plays rollouts from one position. A scenario is a number that fixes the rivals' opening paths
/// and all random choices, so that every candidate can be tried against the same futures.
class PlanRace {
 public:
  /// The state and `out_of_time` must outlive the race.
  PlanRace(const State& state, Seed seed, const std::function<bool()>& out_of_time);

  /// Adds a path that the rival may take. A scenario draws one of each rival's paths at random. An
  /// empty path leaves the rival to the rollout policy.
  void expect(int seat, const Path& path);

  /// Sets the candidates' corrections with at most `budget` rollouts, and returns the best one.
  /// Stops early once the candidates that are left agree on the first step.
  const Candidate& run(std::vector<Candidate>& candidates, int budget);

  /// Seat 0's mean chance of finishing first if it follows `path`. Empty if time runs out.
  std::optional<double> win_chance(const Path& path, int rollouts);

  int rollouts_played() const { return played_; }

 private:
  struct Outcome {
    double win_chance = 0;
    /// The chance, plus a little for each cell of lead so that decided games are still played well.
    double utility = 0;
    /// The utility of one more cell.
    double slope = 0;
  };

  struct Entrant {
    Candidate* candidate = nullptr;
    Script script;
    /// The sum of its rollouts' utilities.
    double total = 0;
  };

  /// Sums over the scenarios played so far.
  struct Tally {
    int scenarios = 0;
    double slopes = 0;
    /// The entrants' squared deviations from each scenario's mean, and their degrees of freedom.
    double squares = 0;
    double freedom = 0;
  };

  Outcome play(const Script& ours, int scenario);
  void play_scenario(std::vector<Entrant>& field, Tally& tally);
  static void correct(const std::vector<Entrant>& field, const Tally& tally);

  const State& state_;
  Seed seed_;
  const std::function<bool()>& out_of_time_;
  PerSeat<std::vector<Script>> expected_;
  int played_ = 0;
};

}  // namespace landgrab::bttc
