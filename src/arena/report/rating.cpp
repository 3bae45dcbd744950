#include "arena/report/rating.hpp"

#include <Eigen/Cholesky>

#include <cmath>
#include <numbers>

namespace landgrab {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

constexpr double elo_per_logit = 400 / std::numbers::ln10;

double duel_points(const GameRow& game, int seat, int other) {
  if (game.scores[seat] == game.scores[other]) return 0.5;
  return game.scores[seat] > game.scores[other] ? 1 : 0;
}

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
Sandwich sandwich_of(const Fit& fit, const GameSource& games) {
  const Matrix chances = chances_of(fit.strengths);
  Sandwich sandwich{Vector::Zero(chances.rows())};
  Vector surprise = Vector::Zero(chances.rows());
  const auto close_block = [&] {
    sandwich.variances += fit.covariance.lazyProduct(surprise).cwiseAbs2();
    surprise.setZero();
  };
  std::int64_t block = -1;
  games([&](const GameRow& game) {
    if (std::exchange(block, game.block) != game.block) {
      close_block();
      ++sandwich.blocks;
    }
    for_each_duel(game, [&](int seat, int other) {
      const double excess =
          duel_points(game, seat, other) - chances(game.entrants[seat], game.entrants[other]);
      surprise[game.entrants[seat]] += excess;
      surprise[game.entrants[other]] -= excess;
    });
  });
  close_block();
  return sandwich;
}

}  // namespace

std::vector<Estimate> rate(int entrants, const GameSource& games) {
  if (entrants < 2) return std::vector(entrants, Estimate{0, 0, 0});
  Matrix points = Matrix::Constant(entrants, entrants, 0.5 / (entrants - 1));
  points.diagonal().setZero();
  games([&](const GameRow& game) {
    for_each_duel(game, [&](int seat, int other) {
      points(game.entrants[seat], game.entrants[other]) += duel_points(game, seat, other);
      points(game.entrants[other], game.entrants[seat]) += duel_points(game, other, seat);
    });
  });
  const Fit fit = fit_strengths(points);
  const Sandwich sandwich = sandwich_of(fit, games);

  const double freedom = std::max(1.0, static_cast<double>(sandwich.blocks - 1));
  const double quantile = student_975(freedom);
  std::vector<Estimate> ratings;
  for (int entrant = 0; entrant < entrants; ++entrant) {
    const double variance = std::max(fit.covariance(entrant, entrant),
                                     sandwich.variances[entrant] * (freedom + 1) / freedom);
    const double rating = elo_per_logit * fit.strengths[entrant];
    const double reach = elo_per_logit * quantile * std::sqrt(variance);
    ratings.push_back({rating, rating - reach, rating + reach});
  }
  return ratings;
}

}  // namespace landgrab
