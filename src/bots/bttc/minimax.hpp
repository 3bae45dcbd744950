// The strategy for duels from the post-mortem that `elbow` is based on.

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

  /// Returns the cell that seat 0 should step on.
  Cell choose(const State& state);
  /// The depth, in rounds, of the last search that `choose` finished.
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

/// The search's parameters, with `prefix` before each name.
std::vector<Parameter> minimax_parameters(const std::string& prefix);

BotRecipe<BackToTheCode> minimax_bot();

}  // namespace landgrab::bttc
