#pragma once

#include "bots/bttc/grandmaster/inputs.hpp"
#include "search/network.hpp"

namespace landgrab::bttc {

/// The chance of each action.
using Policy = std::array<float, step_count>;

inline void normalise(Policy& shares) {
  float total = 0;
  for (const float share : shares) total += share;
  for (float& share : shares) share /= total;
}

/// What the network makes of a position, for one player.
struct Evaluation {
  Policy policy{};
  /// Of finishing first.
  float chance = 0;
  /// The cells that it will still gain, less its rivals' mean.
  float cells = 0;
};

/// Runs a network on one position. Both must outlive it.
class Evaluator {
 public:
  Evaluator(const Network& network, const Board& board);

  /// The player must be alive.
  Evaluation operator()(int seat) const;

 private:
  const Network& network_;
  const Board& board_;
  PerSeat<Prospects> prospects_;
};

}  // namespace landgrab::bttc
