// The grandmaster's decision in one round. This folder's code, apart from grandmaster.cpp, also
// goes into `landgrab export`, so it must compile as C++17 and use no library. docs/bttc-bots.md
// explains the design.

#pragma once

#include <functional>
#include <vector>

#include "bots/bttc/grandmaster/search.hpp"
#include "bots/bttc/round_history.hpp"

namespace landgrab::bttc {

/// Plays seat 0 of one game.
class Grandmaster {
 public:
  struct Decision {
    /// The rounds to go BACK, or 0 to step to `target`.
    int rewind = 0;
    Cell target;
    /// Of finishing first.
    double chance = 0;
    int evaluations = 0;
    /// How each seat is expected to go on.
    PerSeat<Path> paths;
  };

  /// The network must outlive it.
  Grandmaster(const Network& network, Seed seed, bool goes_back = true)
      : network_(network), random_(seed), goes_back_(goes_back) {}

  /// Call once a turn. Evaluates the network about `budget` times, or fewer if the choice is clear
  /// or `out_of_time` returns true. The paths are that many rounds long.
  Decision decide(const State& state, int budget, const std::function<bool()>& out_of_time,
                  int path_rounds = 0);

 private:
  int choose_rewind(int budget, const std::function<bool()>& out_of_time);

  const Network& network_;
  Random random_;
  bool goes_back_;
  RoundHistory history_;
  /// Our chance of finishing first, for each round in `history_`.
  std::vector<double> chances_;
};

}  // namespace landgrab::bttc
