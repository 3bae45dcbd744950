#include "stats/logit_fit.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>
#include <cmath>

namespace landgrab {
namespace {

/// Two seats, then three, then four.
constexpr int seat_parameters = 2 + 3 + 4;
/// The prior's standard deviation of a bot from its parent, in logits: 600 on the Elo scale. It
/// keeps a clean sweep finite, and otherwise matters little.
constexpr double prior_deviation = 3.45;
/// The sandwich estimate is erratic over few blocks, and zero for a clean sweep. So it is averaged
/// with the model's own variance, which counts as this many blocks.
constexpr double model_blocks = 3;

/// Adds `weight` times d d', where d is +1 at `one` and -1 at `other`.
void couple(Eigen::MatrixXd& matrix, int one, int other, double weight) {
  matrix(one, one) += weight;
  matrix(other, other) += weight;
  matrix(one, other) -= weight;
  matrix(other, one) -= weight;
}

}  // namespace

LogitFit::LogitFit(Outcome outcome, const std::vector<int>& parents,
                   std::span<const RatedGame> games)
    : outcome_(outcome),
      bots_(static_cast<int>(parents.size())),
      typical_dispersion_(outcome == Outcome::duels ? 1 : 0.05),
      parameters_(Eigen::VectorXd::Zero(bots_ + seat_parameters)),
      prior_(Eigen::MatrixXd::Zero(parameters_.size(), parameters_.size())),
      blocks_(bots_) {
  const double precision = typical_dispersion_ / (prior_deviation * prior_deviation);
  for (int index = 0; index < parameters_.size(); ++index) {
    if (index < bots_ && parents[index] != nobody) {
      couple(prior_, index, parents[index], precision);
    } else {
      prior_(index, index) += precision;
    }
  }
  // A sample of a large league finds a start from which the whole needs few steps.
  if (games.size() > 50'000) maximise(games, 17);
  maximise(games, 1);
  sum_blocks(games);
}

/// `odds` are the exponentials of the parameters.
LogitFit::Terms LogitFit::terms_of(const RatedGame& game, const double* odds) const {
  Terms terms;
  PerSeat<double> own{};
  double total = 0;
  for (int seat = 0; seat < game.players; ++seat) {
    total += own[seat] = odds[game.bots[seat]] * odds[seat_parameter(game.players, seat)];
  }
  const double weight = game.weight;
  for (int seat = 0; seat < game.players; ++seat) {
    if (outcome_ == Outcome::shares) {
      own[seat] /= total;
      terms.residuals[seat] = weight * (game.shares[seat] - own[seat]);
    }
    for (int other = 0; other < seat; ++other) {
      if (outcome_ == Outcome::shares) {
        terms.couplings[seat][other] = weight * own[seat] * own[other];
        continue;
      }
      const float lead = game.shares[seat] - game.shares[other];
      const double points = 0.5 * ((lead > 0 ? 1 : 0) + (lead >= 0 ? 1 : 0));
      const double chance = own[seat] / (own[seat] + own[other]);
      terms.residuals[seat] += weight * (points - chance);
      terms.residuals[other] -= weight * (points - chance);
      terms.couplings[seat][other] = weight * chance * (1 - chance);
    }
  }
  return terms;
}

/// Newton's method, on every `stride`th game.
void LogitFit::maximise(std::span<const RatedGame> games, std::size_t stride) {
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Eigen::VectorXd gradient = differentiate(games, stride) - prior_ * parameters_;
    const Eigen::VectorXd step = (information_ + prior_).llt().solve(gradient);
    // Far from the optimum, a whole step can overshoot.
    parameters_ += step / std::max(1.0, step.cwiseAbs().maxCoeff() / 2);
    // That step was a small part of a standard error, and the next would be far smaller.
    if (step.dot(gradient) < 0.01 * typical_dispersion_) return;
  }
}

Eigen::VectorXd LogitFit::differentiate(std::span<const RatedGame> games, std::size_t stride) {
  const Eigen::Index size = parameters_.size();
  const Eigen::VectorXd odds = parameters_.array().exp();
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(size);
  // For the loop's sake, only the entries off the diagonal are summed, and on either side of it.
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(size, size);
  for (std::size_t index = 0; index < games.size(); index += stride) {
    const RatedGame& game = games[index];
    const Terms terms = terms_of(game, odds.data());
    const int first_seat = seat_parameter(game.players, 0);
    for (int seat = 0; seat < game.players; ++seat) {
      const int bot = game.bots[seat];
      gradient[bot] += terms.residuals[seat];
      gradient[first_seat + seat] += terms.residuals[seat];
      for (int other = 0; other < seat; ++other) {
        const int rival = game.bots[other];
        const double coupling = terms.couplings[seat][other];
        sums(bot, rival) -= coupling;
        sums(first_seat + seat, first_seat + other) -= coupling;
        sums(first_seat + seat, bot) += coupling;
        sums(first_seat + other, bot) -= coupling;
        sums(first_seat + other, rival) += coupling;
        sums(first_seat + seat, rival) -= coupling;
      }
    }
  }
  information_ = sums + sums.transpose();
  // Only differences of utilities matter, so every row sums to zero.
  const Eigen::VectorXd row_sums = information_.rowwise().sum();
  information_.diagonal() -= row_sums;
  return gradient;
}

void LogitFit::sum_blocks(std::span<const RatedGame> games) {
  const Eigen::VectorXd odds = parameters_.array().exp();
  scatter_ = Eigen::MatrixXd::Zero(odds.size(), odds.size());
  std::vector<std::pair<int, double>> block;
  const auto add = [&](int parameter, double residual) {
    const auto found = std::ranges::find(block, parameter, &std::pair<int, double>::first);
    (found == block.end() ? block.emplace_back(parameter, 0) : *found).second += residual;
  };
  for (std::size_t index = 0; index < games.size(); ++index) {
    const RatedGame& game = games[index];
    const Terms terms = terms_of(game, odds.data());
    for (int seat = 0; seat < game.players; ++seat) {
      add(game.bots[seat], terms.residuals[seat]);
      add(seat_parameter(game.players, seat), terms.residuals[seat]);
    }
    if (index + 1 < games.size() && !games[index + 1].opens_block) continue;
    for (const auto& [column, right] : block) {
      if (column < bots_) ++blocks_[column];
      for (const auto& [row, left] : block) scatter_(row, column) += left * right;
    }
    block.clear();
  }
}

std::vector<LogitFit::Error> LogitFit::errors(const Eigen::MatrixXd& gradients) const {
  const Eigen::MatrixXd influence = (information_ + prior_).llt().solve(gradients);
  const auto variances = [&](const Eigen::MatrixXd& middle) -> Eigen::VectorXd {
    const Eigen::MatrixXd product = middle * influence;
    return product.cwiseProduct(influence).colwise().sum();
  };
  const Eigen::VectorXd sandwich = variances(scatter_);
  const Eigen::VectorXd model = variances(information_);
  const Eigen::VectorXd prior = variances(prior_);
  // How the whole league's residuals compare with the model's variance. Each bot's own strength
  // absorbs about one block of its residuals.
  double observed = 2 * typical_dispersion_;
  double expected = 2;
  for (int bot = 0; bot < bots_; ++bot) {
    if (blocks_[bot] == 0) continue;
    observed += scatter_(bot, bot);
    expected += information_(bot, bot) * (1 - 1 / blocks_[bot]);
  }

  std::vector<Error> errors;
  for (int bot = 0; bot < bots_; ++bot) {
    // Lopsided games tell less about the variance than even ones, which have information 1/4.
    const double freedom =
        std::clamp(4 * information_(bot, bot), 0.0, std::max(0.0, blocks_[bot] - 1));
    // Fitted residuals are too small, by the bot's own strength and by about one of its opponents'.
    const double own = freedom == 0 ? 0 : sandwich[bot] * (blocks_[bot] + 1) / (blocks_[bot] - 1);
    const double pooled = model[bot] * observed / expected;
    const double variance = (freedom * own + model_blocks * pooled) / (freedom + model_blocks) +
                            typical_dispersion_ * prior[bot];
    errors.push_back({std::sqrt(std::max(0.0, variance)), student_975(freedom + 3 * model_blocks)});
  }
  return errors;
}

}  // namespace landgrab
