#pragma once

#include <cstdint>
#include <string_view>

#include "stats/means.hpp"

namespace landgrab {

enum class Verdict { undecided, better, worse, equal };

std::string_view name_of(Verdict verdict);

/// A 95% confidence sequence for the mean of independent differences: the intervals hold at all
/// sample sizes at once, so one may look after each and stop at will.
///
/// It is Lai's (1976) mixture of t-tests, which needs no variance to be known, with a normal prior
/// of deviation 1/2 on the mean over the deviation. That is exact for normal differences. Games
/// give lumpy ones, whose first few may all be alike, so the spread is never taken on trust: one
/// imagined deviation, as large as the largest difference, joins the sum of squares.
class ConfidenceSequence {
 public:
  /// `grain` is the least that the imagined deviation can be.
  explicit ConfidenceSequence(double grain = 0) : largest_(grain) {}

  void add(double difference);

  std::int64_t count() const { return count_; }
  /// Unbounded for the first seven differences.
  Estimate estimate() const;
  /// Better or worse once the interval leaves out 0; else equal once it lies within the margin.
  Verdict verdict(double margin) const;

 private:
  std::int64_t count_ = 0;
  double mean_ = 0;
  /// Of the deviations from the mean.
  double squares_ = 0;
  double largest_;
};

}  // namespace landgrab
