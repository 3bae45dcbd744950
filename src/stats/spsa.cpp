#include "stats/spsa.hpp"

#include <algorithm>
#include <cmath>

namespace landgrab {
namespace {

// Both are shares of a dimension's range. The step size shrinks with Spall's exponent. The
// perturbation shrinks faster than his 0.101: it starts wide enough to see across a plateau, but so
// wide a probe would settle to one side of an asymmetric peak.
double step_size_at(std::size_t step) {
  return 0.15 / std::pow(1 + static_cast<double>(step) / 10, 0.602);
}
double perturbation_at(std::size_t step) {
  return 0.2 / std::pow(1 + static_cast<double>(step) / 10, 0.25);
}

}  // namespace

Spsa::Spsa(std::vector<Dimension> dimensions, Seed seed)
    : dimensions_(std::move(dimensions)), random_(seed), path_(1) {
  for (const Dimension& dimension : dimensions_)
    path_[0].push_back((dimension.start - dimension.low) / (dimension.high - dimension.low));
}

std::vector<Spsa::Probe> Spsa::ask(int probes) {
  std::vector<Probe> asked(probes);
  directions_.assign(probes, {});
  for (int probe = 0; probe < probes; ++probe) {
    for (std::size_t index = 0; index < dimensions_.size(); ++index) {
      const Dimension& dimension = dimensions_[index];
      const double direction = random_.chance(0.5) ? 1 : -1;
      // Just over half a unit each way, so that the two sides never round to the same number.
      const double least = dimension.whole ? 0.501 / (dimension.high - dimension.low) : 0;
      const double offset = direction * std::max(perturbation_at(path_.size() - 1), least);
      directions_[probe].push_back(direction);
      asked[probe].plus.push_back(value_of(index, path_.back()[index] + offset));
      asked[probe].minus.push_back(value_of(index, path_.back()[index] - offset));
    }
  }
  return asked;
}

void Spsa::tell(std::span<const double> differences) {
  const auto probes = static_cast<double>(differences.size());
  double mean_square = 0;
  for (const double difference : differences) mean_square += difference * difference / probes;
  // The memory is of about five steps, and holds this one, so a rare huge difference is bounded.
  mean_square_ += (mean_square - mean_square_) / std::min(static_cast<double>(path_.size()), 5.0);

  Point next = path_.back();
  if (mean_square_ > 0) {
    const double gain = step_size_at(path_.size() - 1) / (probes * std::sqrt(mean_square_));
    for (std::size_t index = 0; index < dimensions_.size(); ++index) {
      double slope = 0;
      for (std::size_t probe = 0; probe < differences.size(); ++probe) {
        slope += differences[probe] * directions_[probe][index];
      }
      next[index] = std::clamp(next[index] + gain * slope, 0.0, 1.0);
    }
  }
  path_.push_back(std::move(next));
}

Spsa::Point Spsa::position() const {
  Point values;
  for (const double scaled : path_.back()) values.push_back(value_of(values.size(), scaled));
  return values;
}

Spsa::Point Spsa::best() const {
  const auto later = std::span(path_).subspan(path_.size() / 2);
  Point best;
  for (std::size_t index = 0; index < dimensions_.size(); ++index) {
    double sum = 0;
    for (const Point& point : later) sum += point[index];
    best.push_back(value_of(index, sum / static_cast<double>(later.size())));
  }
  return best;
}

double Spsa::value_of(std::size_t dimension, double scaled) const {
  const auto& [low, high, start, whole] = dimensions_[dimension];
  const double value = std::clamp(low + scaled * (high - low), low, high);
  return whole ? std::round(value) : value;
}

}  // namespace landgrab
