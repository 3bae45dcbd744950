// The regression behind strength_model.hpp. A seat's utility is its bot's strength plus an effect
// of the seat, and the outcome of a game is logistic in the utilities. A version meets only those
// of its own time, so the matrices are sparse.

#pragma once

#include <Eigen/SparseCholesky>

#include <span>
#include <vector>

#include "stats/strength_model.hpp"

namespace landgrab {

class LogitFit {
 public:
  enum class Outcome {
    /// Which of each two seats scored more (Bradley-Terry). A tie is half a win.
    duels,
    /// Each seat's share of the points (fractional multinomial logit).
    shares,
  };

  /// The standard error of a combination of the parameters, and the multiple of it that gives a 95%
  /// interval.
  struct Error {
    double standard = 0;
    double quantile = 0;
  };

  LogitFit(Outcome outcome, const std::vector<int>& parents, std::span<const RatedGame> games);

  /// In logits: the bots' strengths, and then the seats' effects.
  const Eigen::VectorXd& parameters() const { return parameters_; }
  int seat_parameter(int players, int seat) const {
    return bots_ + players * (players - 1) / 2 - 1 + seat;
  }
  /// `gradient` is the derivative, by the parameters, of some figure of that bot.
  Error error(int bot, const Eigen::VectorXd& gradient) const;

 private:
  /// A game's residual for each seat, and the information that it gives on each pair of seats.
  struct Terms {
    PerSeat<double> residuals{};
    PerSeat<PerSeat<double>> couplings{};
  };

  Terms terms_of(const RatedGame& game, const double* odds) const;
  void maximise(std::span<const RatedGame> games, std::size_t stride);
  /// Sets `information_`, and returns the gradient of the log-likelihood.
  Eigen::VectorXd differentiate(std::span<const RatedGame> games, std::size_t stride);
  void sum_blocks(std::span<const RatedGame> games);

  Outcome outcome_;
  int bots_;
  /// The variance of a typical outcome, relative to that of a coin toss with the same mean.
  double typical_dispersion_;
  Eigen::VectorXd parameters_;
  // The matrices are symmetric, and hold only their lower halves.
  Eigen::SparseMatrix<double> prior_;
  Eigen::SparseMatrix<double> information_;
  /// The sum over blocks of the gradient times its transpose: the middle of the sandwich estimate.
  Eigen::SparseMatrix<double> scatter_;
  /// Of the information plus the prior.
  Eigen::SimplicialLLT<Eigen::SparseMatrix<double>> factors_;
  /// By bot.
  std::vector<double> blocks_;
  /// How the whole league's residuals compare with the model's variance.
  double dispersion_ = 1;
};

}  // namespace landgrab
