#include "stats/confidence_sequence.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace landgrab {
namespace {

/// We promise 5%. The point to spare is for blocks that are won or lost outright, which are the
/// least normal of all: at 0.05 they reach 5.2% in simulation.
constexpr double error_rate = 0.04;
constexpr double prior_precision = 4;

/// Half the interval's width, for a mean whose variance is estimated as from `count` observations.
double sequence_radius(double count, double variance_of_mean) {
  // With n differences of sum S and sum of squares V about a supposed mean, and w = n + precision,
  // the mixture's likelihood ratio is sqrt(precision / w) * (w V / (w V - S^2))^(n / 2). The
  // interval holds the means for which that is below 1 / error_rate.
  const double weight = count + prior_precision;
  const double excess =
      std::expm1(std::log(weight / (prior_precision * error_rate * error_rate)) / count);
  const double room = count - excess * prior_precision;
  if (room <= 0) return std::numeric_limits<double>::infinity();
  return std::sqrt(excess * weight * (count - 1) * variance_of_mean / room);
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"undecided", "better", "worse", "equal"};
  return names[static_cast<std::size_t>(verdict)];
}

Verdict verdict_of(const Estimate& difference, std::int64_t count, double margin) {
  if (difference.low > 0) return Verdict::better;
  if (difference.high < 0) return Verdict::worse;
  const bool within = difference.low > -margin && difference.high < margin;
  return within && count >= fewest_for_equal ? Verdict::equal : Verdict::undecided;
}

void ConfidenceSequence::add(double difference) {
  const double deviation = difference - mean_;
  mean_ += deviation / static_cast<double>(++count_);
  squares_ += deviation * (difference - mean_);
  largest_ = std::max(largest_, std::abs(difference));
}

Estimate ConfidenceSequence::estimate() const {
  if (count_ < 2) return {mean_};
  const auto count = static_cast<double>(count_);
  const double squares = squares_ + largest_ * largest_;
  const double radius = sequence_radius(count, squares / (count * (count - 1)));
  return {mean_, mean_ - radius, mean_ + radius};
}

void StratifiedSequence::add(int stratum, double difference) {
  if (stratum >= std::ssize(strata_)) strata_.resize(stratum + 1, ConfidenceSequence());
  strata_[stratum].add(difference);
  pooled_.add(difference);
}

Estimate StratifiedSequence::estimate() const {
  const Estimate pooled = pooled_.estimate();
  double strata = 0;
  double means = 0;
  double inverse_counts = 0;
  double variance = 0;
  double variance_error = 0;
  bool all_repeated = true;
  for (const ConfidenceSequence& stratum : strata_) {
    const auto count = static_cast<double>(stratum.count_);
    if (count == 0) continue;
    ++strata;
    means += stratum.mean_;
    inverse_counts += 1 / count;
    all_repeated &= count > 1;
    if (count == 1) continue;
    const double part = stratum.squares_ / (count * (count - 1));
    variance += part;
    variance_error += part * part / (count - 1);
  }
  if (strata < 2) return pooled;

  // In the middle of a cycle the strata have unequal counts, and equal weights cost some precision.
  const auto count = static_cast<double>(pooled_.count_);
  double radius = (pooled.high - pooled.mean) * std::sqrt(count * inverse_counts) / strata;
  if (all_repeated) {
    const double freedom =
        variance_error > 0 ? variance * variance / variance_error : count - strata;
    const double imagined = pooled_.largest_ * pooled_.largest_ / (count * (count - strata));
    radius =
        std::min(radius, sequence_radius(freedom + 1, variance / (strata * strata) + imagined));
  }
  const double mean = means / strata;
  return {mean, mean - radius, mean + radius};
}

}  // namespace landgrab
