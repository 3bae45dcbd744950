// Chooses seat 0's step by rollouts in which the network plays every seat.

#pragma once

#include <functional>
#include <vector>

#include "bots/bttc/grandmaster/evaluator.hpp"
#include "bots/bttc/walk.hpp"
#include "core/random.hpp"

namespace landgrab::bttc {

/// A scenario is a number that fixes all random choices, so that each step can be tried against the
/// same futures. The rollouts form a tree, in which each position is evaluated only once.
class Search {
 public:
  /// `repeats` are the steps that a BACK has undone, which a rival is likely to take again.
  Search(const Network& network, const State& state, PerSeat<Path> repeats, Seed seed);

  /// Returns the best action after about `budget` evaluations, or fewer if the choice is clear.
  int run(int budget, const std::function<bool()>& out_of_time);

  /// Our chance of finishing first once the rivals have repeated their steps, by a few rollouts.
  double prospect(int budget, const std::function<bool()>& out_of_time);

  /// Our chance of finishing first, by the network alone.
  double chance() const { return nodes_[0].chance; }
  int evaluations() const { return evaluations_; }

  /// Each seat's path for some rounds, if we take `action` and then all take their likeliest.
  PerSeat<Path> likeliest_paths(int action, int rounds) const;

 private:
  struct Node {
    PerSeat<Policy> policies{};
    float chance = 0;
    /// A blend of estimates of the chance, plus a little for each cell of lead so that decided
    /// games are still played well.
    float utility = 0;
    bool is_over = false;
    /// The actions that led here and the seats that have a policy, as digits.
    int key = 0;
    int child = 0;
    int sibling = 0;
  };

  struct Candidate {
    int action = 0;
    double prior = 0;
    /// Its last rollout's utility, and the sum of its utilities less each scenario's mean.
    double utility = 0;
    double sum = 0;
    /// The sum of its rollouts' chances.
    double chances = 0;
  };

  /// `unknown` has a bit for each seat whose policy is needed, which seat 0's always is.
  Node evaluate(const Board& board, int unknown = -1) const;
  int child_of(int parent, int actions, int unknown, const Board& board);
  std::vector<Candidate> candidates(int budget) const;
  void rollout(Candidate& candidate, int scenario, int rounds);

  const Network& network_;
  Board root_;
  PerSeat<Path> repeats_;
  Seed seed_;
  std::vector<Node> nodes_;
  int evaluations_ = 0;
};

}  // namespace landgrab::bttc
