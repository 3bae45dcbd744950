// The duel strategy of the post-mortem that `elbow` follows.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

/// Alpha-beta with iterative deepening, over cells owned plus a share of the Voronoi count. Moves
/// are simultaneous, and the search lets the rival answer ours. Of several rivals, only the nearest
/// moves.
class Minimax {
 public:
  Minimax(double voronoi_weight, int nodes) : voronoi_weight_(voronoi_weight), budget_(nodes) {}

  /// For seat 0: the cell to step on.
  Cell choose(const State& state);
  /// Of the last search that `choose` finished, in rounds.
  int depth() const { return depth_; }

 private:
  double our_best(const State& state, int depth, double alpha, double beta);
  double their_best(const State& state, Cell ours, int depth, double alpha, double beta);
  double evaluate(const State& state) const;

  double voronoi_weight_;
  int budget_;
  int nodes_ = 0;
  int rival_ = 1;
  int depth_ = 0;
};

/// With `prefix` before each name.
std::vector<Parameter> minimax_parameters(const std::string& prefix);

BotRecipe<BackToTheCode> minimax_bot();

}  // namespace landgrab::bttc
