#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "stats/means.hpp"

namespace landgrab {

enum class Verdict { undecided, better, worse, equal };

std::string_view name_of(Verdict verdict);

/// However clear a difference is, the interval needs this many observations to exclude 0.
inline constexpr int fewest_for_verdict = 9;
/// A difference that shows in one block of ten goes unseen for this many about one time in 24.
inline constexpr int fewest_for_equal = 30;

/// Better or worse if the interval excludes 0. Otherwise equal if it lies within the margin, and
/// rests on `count` observations that are at least `fewest_for_equal`.
Verdict verdict_of(const Estimate& difference, std::int64_t count, double margin);

/// A 95% confidence sequence for the mean of independent differences. Its intervals hold at all
/// sample sizes at once, so a caller may look after each difference and stop at any time.
///
/// It is Lai's (1976) mixture of t-tests, which needs no known variance, with a normal prior of
/// standard deviation 1/2 on the effect size. That is exact for normal differences. Games give
/// discrete ones, and the first few may all be the same, so the sum of squares also includes one
/// imagined deviation, as large as the largest difference.
class ConfidenceSequence {
 public:
  /// `grain` is the least that the imagined deviation can be.
  explicit ConfidenceSequence(double grain = 0) : largest_(grain) {}

  void add(double difference);

  std::int64_t count() const { return count_; }
  /// Unbounded for the first seven differences.
  Estimate estimate() const;
  Verdict verdict(double margin) const { return verdict_of(estimate(), count_, margin); }

 private:
  friend class StratifiedSequence;

  std::int64_t count_ = 0;
  double mean_ = 0;
  /// The sum of the squared deviations from the mean.
  double squares_ = 0;
  double largest_;
};

/// The same, for differences that come from fixed strata in turn. Each stratum has equal weight.
///
/// Once every stratum has two differences, the variance can be taken within the strata, so that the
/// spread between them is not noise. That interval has Satterthwaite's degrees of freedom, and is
/// used as soon as it is the narrower.
class StratifiedSequence {
 public:
  explicit StratifiedSequence(double grain = 0) : pooled_(grain) {}

  /// Strata are numbered from 0. Those that have no difference yet are left out of the mean.
  void add(int stratum, double difference);

  std::int64_t count() const { return pooled_.count(); }
  Estimate estimate() const;
  /// All the differences as one sample.
  const ConfidenceSequence& pooled() const { return pooled_; }

 private:
  ConfidenceSequence pooled_;
  std::vector<ConfidenceSequence> strata_;
};

}  // namespace landgrab
