#include "stats/confidence_sequence.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace landgrab {
namespace {

/// We promise 5%. The point to spare is for blocks that are won or lost outright, which are the
/// least normal of all: at 0.05 they reach 5.2% in simulation.
constexpr double error_rate = 0.04;
constexpr double prior_precision = 4;

/// A difference that shows in one block of ten goes unseen for this many about one time in 24.
constexpr int fewest_for_equal = 30;

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"undecided", "better", "worse", "equal"};
  return names[static_cast<std::size_t>(verdict)];
}

void ConfidenceSequence::add(double difference) {
  const double deviation = difference - mean_;
  mean_ += deviation / static_cast<double>(++count_);
  squares_ += deviation * (difference - mean_);
  largest_ = std::max(largest_, std::abs(difference));
}

Estimate ConfidenceSequence::estimate() const {
  if (count_ == 0) return {};
  // With n differences of sum S and sum of squares V about a supposed mean, and w = n + precision,
  // the mixture's likelihood ratio is sqrt(precision / w) * (w V / (w V - S^2))^(n / 2). The
  // interval holds the means for which that is below 1 / error_rate.
  const auto count = static_cast<double>(count_);
  const double weight = count + prior_precision;
  const double excess =
      std::expm1(std::log(weight / (prior_precision * error_rate * error_rate)) / count);
  const double room = count - excess * prior_precision;
  if (room <= 0) return {mean_};
  const double squares = squares_ + largest_ * largest_;
  const double reach = std::sqrt(excess * weight * squares / (count * room));
  return {mean_, mean_ - reach, mean_ + reach};
}

Verdict ConfidenceSequence::verdict(double margin) const {
  const Estimate difference = estimate();
  if (difference.low > 0) return Verdict::better;
  if (difference.high < 0) return Verdict::worse;
  const bool within = difference.low > -margin && difference.high < margin;
  return within && count_ >= fewest_for_equal ? Verdict::equal : Verdict::undecided;
}

}  // namespace landgrab
