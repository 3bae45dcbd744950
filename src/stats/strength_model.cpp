#include "stats/strength_model.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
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

/// A bot's rating on the Elo scale, where the mean of the bots in `origin` is 0.
Estimate rating_from(const std::vector<int>& origin, int bot, const LogitFit& fit) {
  constexpr double elo = 400 / std::numbers::ln10;
  Eigen::VectorXd contrast = Eigen::VectorXd::Unit(fit.parameters().size(), bot);
  for (const int other : origin) contrast[other] -= 1 / static_cast<double>(origin.size());
  const double rating = elo * contrast.dot(fit.parameters());
  const auto [error, quantile] = fit.error(bot, contrast);
  return {rating, rating - elo * quantile * error, rating + elo * quantile * error};
}

/// The mean over a fixed sample of line-ups, in which each rival takes each seat equally often.
Estimate share_against(std::vector<int> rivals, int bot, const std::vector<int>& player_counts,
                       const LogitFit& fit) {
  if (rivals.size() > 1) std::erase(rivals, bot);
  const auto count = static_cast<int>(rivals.size());
  const int rounds = 1 + 255 / count;
  const Eigen::VectorXd odds = fit.parameters().array().exp();
  Eigen::VectorXd gradient = Eigen::VectorXd::Zero(odds.size());
  double mean = 0;
  const auto add_seat = [&](int players, int own, int first) {
    const auto rival = [&](int step) { return rivals[(first + step) % count]; };
    PerSeat<double> parts{};
    double total = 0;
    for (int step = 0; step < players; ++step) {
      const int seat = fit.seat_parameter(players, (own + step) % players);
      total += parts[step] = odds[step == 0 ? bot : rival(step)] * odds[seat];
    }
    const double cases = static_cast<double>(player_counts.size()) * rounds * count * players;
    const double share = parts[0] / total / cases;
    mean += share;
    for (int step = 1; step < players; ++step) {
      gradient[bot] += share * parts[step] / total;
      gradient[rival(step)] -= share * parts[step] / total;
    }
  };
  Random random(0);
  for (int round = 0; round < rounds; ++round) {
    for (int last = 1; last < count; ++last)
      std::swap(rivals[last], rivals[random.below(last + 1)]);
    for (const int players : player_counts) {
      for (int index = 0; index < count * players; ++index) {
        add_seat(players, index % players, index / players);
      }
    }
  }
  // The interval is symmetric in logits, which keeps it between 0 and 1.
  const auto [error, quantile] = fit.error(bot, gradient);
  const double stretch = std::exp(std::min(50.0, quantile * error / (mean * (1 - mean))));
  return {mean, mean / (mean + (1 - mean) * stretch), mean / (mean + (1 - mean) / stretch)};
}

}  // namespace

std::vector<Strength> estimate_strengths(const StrengthDesign& design,
                                         std::vector<RatedGame> games) {
  if (design.variants > 1) balance_variants(design, games);
  const std::vector<int>& field = design.field.empty() ? design.anchors : design.field;
  std::vector<int> wanted = design.wanted;
  if (wanted.empty()) {
    wanted.resize(design.parents.size());
    std::iota(wanted.begin(), wanted.end(), 0);
  }
  std::vector<Strength> strengths(design.parents.size());
  {
    const LogitFit duels(LogitFit::Outcome::duels, design.parents, games);
    for (const int bot : wanted) strengths[bot].rating = rating_from(design.anchors, bot, duels);
    for (const int bot : field) strengths[bot].lead = rating_from(field, bot, duels);
  }
  const LogitFit shares(LogitFit::Outcome::shares, design.parents, games);
  for (const int bot : wanted) {
    strengths[bot].share = share_against(field, bot, design.player_counts, shares);
  }
  return strengths;
}

}  // namespace landgrab
