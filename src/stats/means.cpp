#include "stats/means.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace landgrab {

Estimate Estimate::within(double least, double most) const {
  return {mean, std::max(low, least), std::min(high, most)};
}

Estimate Estimate::covering(const Estimate& other) const {
  return {mean, std::min(low, other.low), std::max(high, other.high)};
}

void BlockSums::close_block() {
  if (open_count_ == 0) return;
  const long double sum = open_sum_;
  ++blocks_;
  count_ += open_count_;
  sum_ += sum;
  sum_squares_ += sum * sum;
  count_squares_ += open_count_ * open_count_;
  products_ += sum * open_count_;
  open_count_ = 0;
  open_sum_ = 0;
}

void BlockSums::merge(BlockSums other) {
  other.close_block();
  blocks_ += other.blocks_;
  count_ += other.count_;
  sum_ += other.sum_;
  sum_squares_ += other.sum_squares_;
  count_squares_ += other.count_squares_;
  products_ += other.products_;
}

double BlockSums::variance() const {
  const long double mean = sum_ / count_;
  const long double residuals = sum_squares_ - 2 * mean * products_ + mean * mean * count_squares_;
  return std::max(0.0, static_cast<double>(residuals * blocks_ / (blocks_ - 1)));
}

void StratifiedMean::add(BlockSums stratum, double scale) {
  stratum.close_block();
  if (stratum.blocks_ == 0) return;
  const auto sum = static_cast<double>(stratum.sum_);
  count_ += stratum.count_;
  sum_ += sum;
  if (stratum.blocks_ == 1) {
    const double weight = scale * static_cast<double>(stratum.count_);
    singles_.sum += sum;
    singles_.squares += sum * sum;
    singles_.products += sum * weight;
    for (int power = 0; double& weights : singles_.weights) weights += std::pow(weight, power++);
    return;
  }
  const double variance = stratum.variance();
  ++strata_;
  weight_squares_ += scale * scale * static_cast<double>(stratum.count_squares_);
  variance_ += variance;
  variance_error_ += variance * variance / static_cast<double>(stratum.blocks_ - 1);
}

Estimate StratifiedMean::estimate() const {
  if (count_ == 0) return {};
  const double mean = sum_ / static_cast<double>(count_);
  const auto& [singles, w1, w2, w3, w4] = singles_.weights;
  if (strata_ == 0 && singles < 2) return {mean};

  double variance = variance_;
  double error = variance_error_;
  if (singles > strata_) {
    // Residuals about the ratio of sums to weights. Fitting that ratio shrinks them, the more so if
    // a few weights are large; with equal weights, the correction is the usual n / (n - 1).
    const double ratio = singles_.sum / w1;
    const double residuals = singles_.squares - 2 * ratio * singles_.products + ratio * ratio * w2;
    const double pooled = std::max(0.0, residuals) * w2 / (w2 - 2 * w3 / w1 + w2 * w2 / (w1 * w1));
    variance += pooled;
    error += pooled * pooled / std::max(1.0, w2 * w2 / w4 - 1);
  } else {
    const double growth = 1 + w2 / weight_squares_;
    variance *= growth;
    error *= growth * growth;
  }
  if (error == 0) return {mean, mean, mean};
  const double radius =
      student_975(variance * variance / error) * std::sqrt(variance) / static_cast<double>(count_);
  return {mean, mean - radius, mean + radius};
}

double student_quantile(double degrees_of_freedom, double probability) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(boost::math::students_t_distribution<double, InDoubles>(degrees_of_freedom),
                  probability);
}

double student_975(double degrees_of_freedom) {
  return student_quantile(degrees_of_freedom, 0.975);
}

}  // namespace landgrab
