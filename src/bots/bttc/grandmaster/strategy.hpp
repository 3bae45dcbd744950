// The grandmaster's decision in one round. This folder's code, apart from grandmaster.cpp, also
// goes into `landgrab export`, so it must compile as C++17 and use no library. docs/bttc-bots.md
// explains the design.

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "bots/bttc/champion/rival_predictor.hpp"
#include "bots/bttc/grandmaster/proposer.hpp"

namespace landgrab::bttc {

/// Plays seat 0 of one game.
class Grandmaster {
 public:
  struct Decision {
    /// The rounds to go BACK, or 0 to step towards `target`.
    int rewind = 0;
    Cell target;
    /// The plan that the step begins.
    Path path;
    int rollouts = 0;
  };

  explicit Grandmaster(Seed seed, bool goes_back = true) : random_(seed), goes_back_(goes_back) {}

  /// Call once a turn. Plays about `budget` rollouts, or fewer if the choice is clear or
  /// `out_of_time` returns true.
  Decision decide(const State& state, int budget, const std::function<bool()>& out_of_time);

  /// One of the last decision's guesses at a living rival's path.
  const Path& guess_at(int seat) const { return predictors_[seat].path(0); }

 private:
  struct Rewind {
    int rounds = 0;
    Candidate plan;
    double win_chance = 0;
  };

  void advance_plan();
  PerSeat<const Forecast*> predict_rivals(int routes, PlanRace& race);
  void choose_plan(const PerSeat<const Forecast*>& forecasts, int routes, int rollouts,
                   PlanRace& race);
  void record_chance(double chance);
  int best_past_round() const;
  bool is_worth_rewinding(double then, double now) const;
  Rewind rate_rewind(int rounds, int budget);
  int choose_rewind(double now, int budget);

  Random random_;
  bool goes_back_;
  std::function<bool()> out_of_time_;
  RoundHistory history_;
  PerSeat<RivalPredictor> predictors_;
  Proposer proposer_;
  Candidate plan_;
  /// Our estimated chance of finishing first, for each round in `history_`.
  std::vector<double> chances_;
  /// The round in which rewinds were last searched, and whether the next round should search them.
  int rewinds_searched_in_ = 0;
  bool should_search_rewinds_ = false;
  bool went_back_ = false;
  int rollouts_ = 0;
};

}  // namespace landgrab::bttc
