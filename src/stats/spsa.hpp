#pragma once

#include <span>
#include <vector>

#include "core/random.hpp"

namespace landgrab {

/// One dimension of a search.
struct Dimension {
  double low = 0;
  double high = 1;
  double start = 0;
  bool whole = false;
};

/// Spall's simultaneous perturbation stochastic approximation (SPSA), which maximises a noisy
/// function. A probe moves every dimension at once, up or down at random, and compares that point
/// with the opposite one. So a step costs the same in any number of dimensions.
///
/// Each step is divided by the recent size of the differences, so there is no learning rate to set
/// for a game's scale. No schedule depends on the number of steps, so a search can be extended.
class Spsa {
 public:
  using Point = std::vector<double>;

  struct Probe {
    Point plus;
    Point minus;
  };

  Spsa(std::vector<Dimension> dimensions, Seed seed);

  /// The probes of the next step. Whole dimensions have whole values, which differ between the
  /// sides.
  std::vector<Probe> ask(int probes);
  /// The value at `plus` less that at `minus`, for each probe last asked for.
  void tell(std::span<const double> differences);
  /// Where the search stands now.
  Point position() const;
  /// The mean of the later half of the path, in which most of the noise cancels.
  Point best() const;

 private:
  double value_of(std::size_t dimension, double scaled) const;

  std::vector<Dimension> dimensions_;
  Random random_;
  /// The position after each step, with every range scaled to [0, 1].
  std::vector<Point> path_;
  std::vector<Point> directions_;
  double mean_square_ = 0;
};

}  // namespace landgrab
