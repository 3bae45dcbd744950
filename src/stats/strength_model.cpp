#include "stats/strength_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "core/random.hpp"
#include "stats/logit_fit.hpp"

namespace landgrab {
namespace {

/// Weights the games so that, for each bot and player count, all variants count about equally. This
/// is raking: each pass scales a game by how rare its variant still is for its bots.
void balance_variants(const StrengthDesign& design, std::vector<RatedGame>& games) {
  constexpr float largest_weight = 5;
  const auto variants = static_cast<std::size_t>(design.variants);
  std::vector<float> cells(design.parents.size() * (max_seats - 1) * variants);
  const auto cell = [&](const RatedGame& game, int seat) -> float& {
    return cells[(game.bots[seat] * (max_seats - 1) + game.players - 2) * variants + game.variant];
  };
  for (int pass = 0; pass < 4; ++pass) {
    std::ranges::fill(cells, 0);
    for (const RatedGame& game : games) {
      for (int seat = 0; seat < game.players; ++seat) cell(game, seat) += game.weight;
    }
    for (std::size_t first = 0; first < cells.size(); first += variants) {
      const std::span row(&cells[first], variants);
      float total = 0;
      for (const float weight : row) total += weight;
      const auto played = static_cast<float>(std::ssize(row) - std::ranges::count(row, 0.0F));
      for (float& weight : row) weight = weight > 0 ? total / played / weight : 0;
    }
    for (RatedGame& game : games) {
      float factor = 0;
      for (int seat = 0; seat < game.players; ++seat) factor += cell(game, seat);
      game.weight = std::clamp(game.weight * factor / static_cast<float>(game.players),
                               1 / largest_weight, largest_weight);
    }
  }
}

std::vector<Estimate> anchored_ratings(const StrengthDesign& design,
                                       std::span<const RatedGame> games) {
  constexpr double elo = 400 / std::numbers::ln10;
  const LogitFit fit(LogitFit::Outcome::duels, design.parents, games);
  const auto bots = std::ssize(design.parents);
  Eigen::MatrixXd contrasts = Eigen::MatrixXd::Identity(fit.parameters().size(), bots);
  double origin = 0;
  for (const int anchor : design.anchors) {
    const double part = 1 / static_cast<double>(design.anchors.size());
    contrasts.row(anchor).array() -= part;
    origin += part * fit.parameters()[anchor];
  }
  std::vector<Estimate> ratings;
  for (const auto& [error, quantile] : fit.errors(contrasts)) {
    const double rating = elo * (fit.parameters()[std::ssize(ratings)] - origin);
    ratings.push_back({rating, rating - elo * quantile * error, rating + elo * quantile * error});
  }
  return ratings;
}

/// A seat among anchors, which is one of the situations that a share is averaged over.
struct ReferenceSeat {
  double weight = 0;
  double seat_odds = 0;
  /// By seat, with odds of 0 for the seat itself and for unused ones.
  PerSeat<int> opponents{};
  PerSeat<double> opponent_odds{};
};

/// Every line-up of anchors, or if those are many, a fixed sample that has each anchor in each seat
/// equally often.
std::vector<ReferenceSeat> reference_seats(const StrengthDesign& design, const LogitFit& fit) {
  const auto anchors = static_cast<int>(design.anchors.size());
  const auto odds = [&](int parameter) { return std::exp(fit.parameters()[parameter]); };
  std::vector<ReferenceSeat> seats;
  Random random(0);
  for (const int players : design.player_counts) {
    const auto all_patterns = static_cast<int>(std::pow(anchors, players - 2));
    const int patterns = std::min(all_patterns, 1 + 1024 / anchors);
    const auto cases = static_cast<double>(design.player_counts.size()) * patterns * anchors;
    for (int pattern = 0; pattern < patterns; ++pattern) {
      const int digits = patterns == all_patterns ? pattern : random.below(all_patterns);
      const PerSeat<int> offsets{0, 0, digits % anchors, digits / anchors};
      for (int index = 0; index < anchors * players; ++index) {
        const int own = index % players;
        ReferenceSeat seat{1 / (cases * players), odds(fit.seat_parameter(players, own))};
        for (int step = 1; step < players; ++step) {
          const int other = (own + step) % players;
          seat.opponents[other] = design.anchors[(index / players + offsets[step]) % anchors];
          seat.opponent_odds[other] =
              odds(seat.opponents[other]) * odds(fit.seat_parameter(players, other));
        }
        seats.push_back(seat);
      }
    }
  }
  return seats;
}

std::vector<Estimate> adjusted_shares(const StrengthDesign& design,
                                      std::span<const RatedGame> games) {
  const LogitFit fit(LogitFit::Outcome::shares, design.parents, games);
  const std::vector<ReferenceSeat> seats = reference_seats(design, fit);
  const auto bots = std::ssize(design.parents);
  std::vector<Estimate> shares(bots);
  Eigen::MatrixXd gradients = Eigen::MatrixXd::Zero(fit.parameters().size(), bots);
  for (int bot = 0; bot < bots; ++bot) {
    const double odds = std::exp(fit.parameters()[bot]);
    for (const ReferenceSeat& seat : seats) {
      double total = odds * seat.seat_odds;
      for (const double opponent : seat.opponent_odds) total += opponent;
      const double share = seat.weight * odds * seat.seat_odds / total;
      shares[bot].mean += share;
      for (int other = 0; other < max_seats; ++other) {
        const double slope = share * seat.opponent_odds[other] / total;
        gradients(bot, bot) += slope;
        gradients(seat.opponents[other], bot) -= slope;
      }
    }
  }
  // The interval is symmetric in logits, which keeps it between 0 and 1.
  for (int bot = 0; const auto& [error, quantile] : fit.errors(gradients)) {
    const double share = shares[bot].mean;
    const double stretch = std::exp(std::min(50.0, quantile * error / (share * (1 - share))));
    shares[bot++] = {share, share / (share + (1 - share) * stretch),
                     share / (share + (1 - share) / stretch)};
  }
  return shares;
}

}  // namespace

std::vector<Strength> estimate_strengths(const StrengthDesign& design,
                                         std::vector<RatedGame> games) {
  if (design.variants > 1) balance_variants(design, games);
  const std::vector<Estimate> ratings = anchored_ratings(design, games);
  std::vector<Strength> strengths;
  for (const Estimate& share : adjusted_shares(design, games)) {
    strengths.push_back({ratings[strengths.size()], share});
  }
  return strengths;
}

}  // namespace landgrab
