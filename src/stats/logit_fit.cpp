#include "stats/logit_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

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

/// Sums the lower half of a symmetric matrix. Only the seats' rows and the diagonal are full.
class SymmetricSums {
 public:
  explicit SymmetricSums(int bots)
      : bots_(bots),
        diagonal_(bots),
        seats_(Eigen::MatrixXd::Zero(seat_parameters, bots + seat_parameters)) {}

  double& at(int one, int other) {
    const int row = std::max(one, other);
    const int column = std::min(one, other);
    if (row >= bots_) return seats_(row - bots_, column);
    return row == column ? diagonal_[row] : pairs_[std::int64_t{row} * bots_ + column];
  }

  /// Adds `weight` times d d', where d is +1 at `one` and -1 at `other`.
  void couple(int one, int other, double weight) {
    if (one == other) return;
    at(one, one) += weight;
    at(other, other) += weight;
    at(one, other) -= weight;
  }

  Eigen::SparseMatrix<double> matrix() const {
    const int size = bots_ + seat_parameters;
    std::vector<Eigen::Triplet<double>> entries;
    for (const auto& [key, sum] : pairs_) {
      entries.emplace_back(static_cast<int>(key / bots_), static_cast<int>(key % bots_), sum);
    }
    for (int column = 0; column < size; ++column) {
      if (column < bots_) entries.emplace_back(column, column, diagonal_[column]);
      for (int row = std::max(column, bots_); row < size; ++row) {
        entries.emplace_back(row, column, seats_(row - bots_, column));
      }
    }
    Eigen::SparseMatrix<double> lower(size, size);
    lower.setFromTriplets(entries.begin(), entries.end());
    return lower;
  }

 private:
  int bots_;
  std::vector<double> diagonal_;
  Eigen::MatrixXd seats_;
  std::unordered_map<std::int64_t, double> pairs_;
};

}  // namespace

LogitFit::LogitFit(Outcome outcome, const std::vector<int>& parents,
                   std::span<const RatedGame> games)
    : outcome_(outcome),
      bots_(static_cast<int>(parents.size())),
      typical_dispersion_(outcome == Outcome::duels ? 1 : 0.05),
      parameters_(Eigen::VectorXd::Zero(bots_ + seat_parameters)),
      blocks_(bots_) {
  const double precision = typical_dispersion_ / (prior_deviation * prior_deviation);
  SymmetricSums prior(bots_);
  for (int index = 0; index < parameters_.size(); ++index) {
    if (index < bots_ && parents[index] != nobody) {
      prior.couple(index, parents[index], precision);
    } else {
      prior.at(index, index) += precision;
    }
  }
  prior_ = prior.matrix();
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
    const Eigen::VectorXd gradient =
        differentiate(games, stride) - prior_.selfadjointView<Eigen::Lower>() * parameters_;
    const Eigen::SparseMatrix<double> curvature = information_ + prior_;
    if (iteration == 0) factors_.analyzePattern(curvature);
    factors_.factorize(curvature);
    const Eigen::VectorXd step = factors_.solve(gradient);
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
  SymmetricSums sums(bots_);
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
        sums.couple(bot, rival, coupling);
        sums.couple(first_seat + seat, first_seat + other, coupling);
        sums.at(first_seat + seat, bot) += coupling;
        sums.at(first_seat + other, bot) -= coupling;
        sums.at(first_seat + other, rival) += coupling;
        sums.at(first_seat + seat, rival) -= coupling;
      }
    }
  }
  information_ = sums.matrix();
  return gradient;
}

void LogitFit::sum_blocks(std::span<const RatedGame> games) {
  const Eigen::VectorXd odds = parameters_.array().exp();
  SymmetricSums scatter(bots_);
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
      for (const auto& [row, left] : block) {
        if (row >= column) scatter.at(row, column) += left * right;
      }
    }
    block.clear();
  }
  scatter_ = scatter.matrix();

  // Each bot's own strength absorbs about one block of its residuals.
  double observed = 2 * typical_dispersion_;
  double expected = 2;
  for (int bot = 0; bot < bots_; ++bot) {
    if (blocks_[bot] == 0) continue;
    observed += scatter_.coeff(bot, bot);
    expected += information_.coeff(bot, bot) * (1 - 1 / blocks_[bot]);
  }
  dispersion_ = observed / expected;
}

LogitFit::Error LogitFit::error(int bot, const Eigen::VectorXd& gradient) const {
  const Eigen::VectorXd influence = factors_.solve(gradient);
  const auto variance_by = [&](const Eigen::SparseMatrix<double>& middle) {
    return influence.dot(middle.selfadjointView<Eigen::Lower>() * influence);
  };
  const double blocks = blocks_[bot];
  // Lopsided games tell less about the variance than even ones, which have information 1/4.
  const double freedom =
      std::clamp(4 * information_.coeff(bot, bot), 0.0, std::max(0.0, blocks - 1));
  // Fitted residuals are too small, by the bot's own strength and by about one of its opponents'.
  const double own = freedom == 0 ? 0 : variance_by(scatter_) * (blocks + 1) / (blocks - 1);
  const double prior = variance_by(prior_);
  // The information and the prior together turn the influence back into the gradient.
  const double pooled = (influence.dot(gradient) - prior) * dispersion_;
  const double variance = (freedom * own + model_blocks * pooled) / (freedom + model_blocks) +
                          typical_dispersion_ * prior;
  return {std::sqrt(std::max(0.0, variance)), student_975(freedom + 3 * model_blocks)};
}

}  // namespace landgrab
