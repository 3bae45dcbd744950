#include "stats/means.hpp"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace landgrab {

Estimate Estimate::within(double least, double most) const {
  return {mean, std::max(low, least), std::min(high, most)};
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

Estimate estimate_mean(std::span<const BlockSums> strata) {
  BlockSums all;
  std::vector<BlockSums> parts;
  for (const BlockSums& stratum : strata) {
    all.merge(stratum);
    if (stratum.count() > 0) parts.emplace_back().merge(stratum);
  }
  if (all.count_ == 0) return {};
  const auto mean = static_cast<double>(all.sum_ / all.count_);
  if (all.blocks_ < 2) return {mean};
  if (std::ranges::count(parts, 1, &BlockSums::blocks_) > 0) parts = {all};

  double variance = 0;
  double doubt = 0;
  for (const BlockSums& part : parts) {
    const double share = part.variance();
    variance += share;
    doubt += share * share / static_cast<double>(part.blocks_ - 1);
  }
  if (doubt == 0) return {mean, mean, mean};
  const double reach = student_975(variance * variance / doubt) * std::sqrt(variance) /
                       static_cast<double>(all.count_);
  return {mean, mean - reach, mean + reach};
}

double student_975(double degrees_of_freedom) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return quantile(boost::math::students_t_distribution<double, InDoubles>(degrees_of_freedom),
                  0.975);
}

}  // namespace landgrab
