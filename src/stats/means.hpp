// Means with 95% intervals. Games that share a seed are not independent, so the unit of evidence is
// the block; and blocks take the variants in turn, so differences between variants are not noise.

#pragma once

#include <cstdint>
#include <limits>
#include <span>

namespace landgrab {

struct Estimate {
  double mean = 0;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  /// The interval, cut to the values that are possible at all.
  Estimate within(double least, double most) const;
};

/// Sums values that arrive block by block, in constant memory.
class BlockSums {
 public:
  /// A block's values must come together.
  void add(std::int64_t block, double value) {
    if (block != open_block_) close_block();
    open_block_ = block;
    open_sum_ += value;
    ++open_count_;
  }
  /// Adds the blocks of `other`, which must be other blocks.
  void merge(BlockSums other);

  std::int64_t count() const { return count_ + open_count_; }

 private:
  friend Estimate estimate_mean(std::span<const BlockSums> strata);

  void close_block();
  /// Of the sum of all values, were the blocks drawn again.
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

/// The mean of all values, with Student's interval on the cluster-robust variance within strata
/// and Satterthwaite's degrees of freedom. While a stratum has a single block they are pooled,
/// which errs on the wide side. One block in all leaves the interval unbounded.
Estimate estimate_mean(std::span<const BlockSums> strata);

/// The 97.5% point of Student's distribution.
double student_975(double degrees_of_freedom);

}  // namespace landgrab
