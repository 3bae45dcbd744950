#pragma once

#include <array>

#include "bots/bttc/planner.hpp"

namespace landgrab::bttc {

/// The kinds of player that one rival may be, one for each guess at its path. Those that foretell
/// its steps crowd out those that do not.
class Portrait {
 public:
  Portrait();

  const Temperament& temperament(int guess) const { return likenesses_[guess].temperament; }
  void foretell(int guess, Cell step) { likenesses_[guess].step = step; }

  /// Once a round, with the step that the rival took.
  void learn(Cell step, int round, Random& random);

 private:
  struct Likeness {
    Temperament temperament;
    Cell step;
    /// Steps foretold, of which old ones count less.
    double hits = 0;
  };

  std::array<Likeness, Forecast::guess_count> likenesses_;
};

}  // namespace landgrab::bttc
