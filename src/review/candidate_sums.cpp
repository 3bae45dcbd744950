#include "review/candidate_sums.hpp"

#include <algorithm>
#include <functional>

namespace landgrab {

CandidateSums::CandidateSums(const Decision& decision) : decision_(&decision) {
  halves_.fill(std::vector<double>(decision.candidates()));
}

void CandidateSums::sample(int count, Seed seed) {
  for (const int end = count_ + count; count_ < end; ++count_) {
    std::vector<double>& sums = halves_[count_ % 2];
    for (int candidate = 0; candidate < std::ssize(sums); ++candidate) {
      sums[candidate] += decision_->roll_out(candidate, Random::derive(seed, count_));
    }
  }
}

CandidateSums::Pair CandidateSums::best_pair_in(const std::vector<double>& sums) const {
  const auto others = sums.begin() + decision_->played_candidates();
  return {static_cast<int>(std::max_element(sums.begin(), others) - sums.begin()),
          static_cast<int>(std::max_element(others, sums.end()) - sums.begin())};
}

CandidateSums::Pair CandidateSums::best_pair() const {
  std::vector<double> sums = halves_[0];
  std::ranges::transform(sums, halves_[1], sums.begin(), std::plus());
  return best_pair_in(sums);
}

double CandidateSums::apparent_cost() const {
  const auto [played, better] = best_pair();
  double difference = 0;
  for (const std::vector<double>& sums : halves_) difference += sums[better] - sums[played];
  return difference / count_;
}

double CandidateSums::cross_validated_cost() const {
  double difference = 0;
  for (const int half : {0, 1}) {
    const auto [played, better] = best_pair_in(halves_[1 - half]);
    difference += halves_[half][better] - halves_[half][played];
  }
  return difference / count_;
}

}  // namespace landgrab
