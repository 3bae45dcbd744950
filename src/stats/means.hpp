// Means with 95% intervals. Games that share a seed are not independent, so the unit of evidence is
// the block of games on one seed. Blocks fall into strata, one for each variant of the options, and
// differences between strata do not count as noise.

#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

namespace landgrab {

/// A mean, and the ends of its 95% interval.
struct Estimate {
  double mean = 0;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  /// The same, with the interval cut to the values that are possible.
  Estimate within(double least, double most) const;
  /// The same, with the interval widened to cover that of `other`.
  Estimate covering(const Estimate& other) const;
};

/// Sums values that arrive block by block, in constant memory.
class BlockSums {
 public:
  /// The values of one block must arrive together.
  void add(std::int64_t block, double value) {
    if (block != open_block_) close_block();
    open_block_ = block;
    open_sum_ += value;
    ++open_count_;
  }
  /// Adds the blocks of `other`, none of which may be a block of this one.
  void merge(BlockSums other);

  std::int64_t count() const { return count_ + open_count_; }

 private:
  friend class StratifiedMean;

  void close_block();
  /// The variance of the sum of all values, if the blocks were drawn again.
  double variance() const;

  std::int64_t open_block_ = -1;
  std::int64_t open_count_ = 0;
  double open_sum_ = 0;
  std::int64_t blocks_ = 0;
  std::int64_t count_ = 0;
  // A block of long games squares to 10^15, and a double would then lose a small variance.
  long double sum_ = 0;
  long double sum_squares_ = 0;
  long double count_squares_ = 0;
  long double products_ = 0;
};

/// The mean over any number of strata, in constant memory. Its interval is Student's, on the
/// cluster-robust variance within the strata, with Satterthwaite's degrees of freedom.
///
/// A stratum of one block has no variance of its own. While such strata are the majority, they are
/// compared with one another, which errs on the wide side. Later they borrow from the rest.
class StratifiedMean {
 public:
  /// `scale` is the size that the stratum's values would have but for skill and luck, in any unit:
  /// a game ten times as long has ten times the scale. It matters only to strata of one block.
  void add(BlockSums stratum, double scale = 1);

  std::int64_t count() const { return count_; }
  /// The interval is unbounded until there are two blocks.
  Estimate estimate() const;

 private:
  /// Sums over the strata of one block. The weight of a block is its count times its scale.
  struct Singles {
    double sum = 0;
    double squares = 0;
    double products = 0;
    /// Element k sums the weights to the power k.
    std::array<double, 5> weights{};
  };

  std::int64_t count_ = 0;
  double sum_ = 0;
  Singles singles_;
  // Over the strata of two blocks or more.
  int strata_ = 0;
  double weight_squares_ = 0;
  double variance_ = 0;
  /// The denominator of Satterthwaite's formula.
  double variance_error_ = 0;
};

/// The point of Student's distribution below which lies that probability.
double student_quantile(double degrees_of_freedom, double probability);
/// The 97.5% point of Student's distribution.
double student_975(double degrees_of_freedom);

}  // namespace landgrab
