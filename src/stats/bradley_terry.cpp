#include "stats/bradley_terry.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace landgrab {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

constexpr double elo_per_logit = 400 / std::numbers::ln10;

/// Element (a, b) is the chance that a beats b.
Matrix chances_of(const Vector& strengths) {
  Matrix chances(strengths.size(), strengths.size());
  for (int one = 0; one < strengths.size(); ++one) {
    for (int other = 0; other < strengths.size(); ++other) {
      chances(one, other) = 1 / (1 + std::exp(strengths[other] - strengths[one]));
    }
  }
  return chances;
}

struct Fit {
  Vector strengths;
  /// The inverse of the information, among strengths that sum to zero.
  Matrix covariance;
};

/// Newton's method. Element (a, b) of `points` is what a scored against b.
Fit fit_strengths(const Matrix& points) {
  const Eigen::Index size = points.rows();
  const Matrix duels = points + points.transpose();
  // Only differences are known. Adding this makes the information invertible, and is then undone.
  const Matrix average = Matrix::Constant(size, size, 1.0 / static_cast<double>(size));
  Fit fit{Vector::Zero(size), {}};
  for (int iteration = 0; iteration < 200; ++iteration) {
    const Matrix chances = chances_of(fit.strengths);
    const Matrix expected = duels.cwiseProduct(chances);
    const Matrix weights = expected.cwiseProduct(chances.transpose());
    Matrix information = average - weights;
    information.diagonal() += weights.rowwise().sum();
    fit.covariance = information.llt().solve(Matrix::Identity(size, size)) - average;
    const Vector step = fit.covariance.lazyProduct(Vector((points - expected).rowwise().sum()));
    const double length = step.cwiseAbs().maxCoeff();
    // Far from the optimum a whole step can overshoot.
    fit.strengths += step / std::max(1.0, length);
    if (length < 1e-9) break;
  }
  return fit;
}

struct Sandwich {
  Vector variances;
  std::int64_t blocks = 0;
};

/// Sums the squares of how far each block alone pulls each strength.
Sandwich sandwich_of(const Fit& fit, const DuelSource& duels) {
  const Matrix chances = chances_of(fit.strengths);
  Sandwich sandwich{Vector::Zero(chances.rows())};
  Vector residuals = Vector::Zero(chances.rows());
  const auto close_block = [&] {
    sandwich.variances += fit.covariance.lazyProduct(residuals).cwiseAbs2();
    residuals.setZero();
  };
  std::int64_t block = -1;
  duels([&](const Duel& duel) {
    if (std::exchange(block, duel.block) != duel.block) {
      close_block();
      ++sandwich.blocks;
    }
    const double excess = duel.points - chances(duel.first, duel.second);
    residuals[duel.first] += excess;
    residuals[duel.second] -= excess;
  });
  close_block();
  return sandwich;
}

}  // namespace

std::vector<Estimate> bradley_terry_ratings(int players, const DuelSource& duels) {
  if (players < 2) return std::vector(players, Estimate{0, 0, 0});
  Matrix points = Matrix::Constant(players, players, 0.5 / (players - 1));
  points.diagonal().setZero();
  duels([&](const Duel& duel) {
    points(duel.first, duel.second) += duel.points;
    points(duel.second, duel.first) += 1 - duel.points;
  });
  const Fit fit = fit_strengths(points);
  const Sandwich sandwich = sandwich_of(fit, duels);

  const double freedom = std::max(1.0, static_cast<double>(sandwich.blocks - 1));
  const double quantile = student_975(freedom);
  std::vector<Estimate> ratings;
  for (int player = 0; player < players; ++player) {
    const double variance = std::max(fit.covariance(player, player),
                                     sandwich.variances[player] * (freedom + 1) / freedom);
    const double rating = elo_per_logit * fit.strengths[player];
    const double radius = elo_per_logit * quantile * std::sqrt(variance);
    ratings.push_back({rating, rating - radius, rating + radius});
  }
  return ratings;
}

}  // namespace landgrab
