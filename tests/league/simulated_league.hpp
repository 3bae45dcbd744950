// A league of bots whose true strengths are known.

#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

#include "league/matchmaker.hpp"
#include "stats/strength_model.hpp"

namespace landgrab {

class SimulatedLeague {
 public:
  /// With `places`, the order of any two seats follows the Bradley-Terry model. With `points`, each
  /// of 40 points goes to a seat in proportion to its odds.
  enum class Scoring { places, points };

  SimulatedLeague(Seed seed, Scoring scoring, std::vector<int> player_counts, int variants = 1)
      : random_(seed),
        scoring_(scoring),
        design_{{}, {}, std::move(player_counts), variants},
        matchmaker_(seed, design_.player_counts, variants) {}

  /// The strength is in logits. A version with a parent replaces it.
  int add(double strength, int parent = nobody) {
    const int entrant = static_cast<int>(versions_.size());
    BotVersion& version = versions_.emplace_back();
    version.parent = parent;
    version.is_anchor = games.empty();
    if (games.empty()) design_.anchors.push_back(entrant);
    if (parent != nobody) versions_[parent].state = BotVersion::State::replaced;
    design_.parents.push_back(parent);
    strengths.push_back(strength);
    matchmaker_.set_versions(versions_);
    return entrant;
  }

  void play(int count) {
    for (int index = 0; index < count; ++index) {
      matchmaker_.learn(play_game(matchmaker_.next(std::ssize(games))));
    }
  }

  /// Each game has a line-up drawn at random from all versions.
  void play_uniformly(int count) {
    std::vector<int> order(versions_.size());
    std::iota(order.begin(), order.end(), 0);
    for (int index = 0; index < count; ++index) {
      Pairing pairing = pairing_in_block(std::ssize(games), std::ssize(games), 1, 0);
      pairing.seed = static_cast<Seed>(random_.next());
      for (int seat = 0; seat < design_.player_counts[0]; ++seat) {
        std::swap(order[seat], order[random_.between(seat, static_cast<int>(order.size()) - 1)]);
        pairing.entrants[seat] = order[seat];
      }
      matchmaker_.recall(play_game(pairing));
    }
    matchmaker_.restart();
  }

  std::vector<Strength> estimate() const {
    std::vector<RatedGame> rated;
    for (std::int64_t block = -1; const GameRow& game : games) {
      rated.push_back(rated_game(game, std::exchange(block, game.block) != game.block));
    }
    return estimate_strengths(design_, rated);
  }

  double true_rating(int entrant) const {
    double origin = 0;
    for (const int anchor : design_.anchors) origin += strengths[anchor];
    origin /= static_cast<double>(design_.anchors.size());
    return (strengths[entrant] - origin) * 400 / std::numbers::ln10;
  }

  /// The slow twin of the model's share: every seat of every line-up of the other anchors.
  double true_share(int entrant) const {
    std::vector<int> rivals = design_.anchors;
    std::erase(rivals, entrant);
    double sum = 0;
    for (const int players : design_.player_counts) {
      double shares = 0;
      int cases = 0;
      do {
        for (int own = 0; own < players; ++own, ++cases) {
          double total = 0;
          for (int seat = 0, next = 0; seat < players; ++seat) {
            total += odds(seat == own ? entrant : rivals.at(next++), seat);
          }
          shares += odds(entrant, own) / total;
        }
      } while (std::ranges::next_permutation(rivals).found);
      sum += shares / cases;
    }
    return sum / static_cast<double>(design_.player_counts.size());
  }

  std::vector<double> strengths;
  std::vector<GameRow> games;

 private:
  /// Earlier seats have an advantage.
  double odds(int entrant, int seat) const { return std::exp(strengths[entrant] - 0.2 * seat); }

  GameRow play_game(const Pairing& pairing) {
    GameRow game{pairing};
    game.players = max_seats - static_cast<int>(std::ranges::count(game.entrants, nobody));
    // Half of the luck comes from the seed, and so repeats in the games of a block.
    const auto luck = [&](int stream) {
      return random_.chance(0.5) ? Random(Random::derive(game.seed, stream)).fraction()
                                 : random_.fraction();
    };
    double total = 0;
    for (int seat = 0; seat < game.players; ++seat) {
      const int entrant = game.entrants[seat];
      total += odds(entrant, seat);
      if (scoring_ == Scoring::points) continue;
      const double time = -std::log(1 - luck(entrant)) / odds(entrant, seat);
      game.scores[seat] = std::llround(1e6 / (1 + time));
    }
    for (int point = 0; point < 40 && scoring_ == Scoring::points; ++point) {
      double left = luck(point) * total;
      int seat = 0;
      while (seat + 1 < game.players && (left -= odds(game.entrants[seat], seat)) > 0) ++seat;
      ++game.scores[seat];
    }
    return games.emplace_back(game);
  }

  Random random_;
  Scoring scoring_;
  StrengthDesign design_;
  std::vector<BotVersion> versions_;
  Matchmaker matchmaker_;
};

/// The fraction of 95% intervals that hold the truth, in leagues of six founders where two get a
/// new version and a seventh bot joins. Each of the three stages has `games` games.
inline double interval_coverage(SimulatedLeague::Scoring scoring, const std::vector<int>& players,
                                int games, int leagues) {
  int covered = 0;
  int intervals = 0;
  for (int seed = 0; seed < leagues; ++seed) {
    Random random(~seed);
    SimulatedLeague league(seed, scoring, players, 2);
    for (int bot = 0; bot < 6; ++bot) league.add(random.uniform(-1.2, 1.2));
    league.play(games);
    for (int bot = 0; bot < 2; ++bot) league.add(league.strengths[bot] + random.fraction(), bot);
    league.play(games);
    league.add(random.uniform(-1, 2));
    league.play(games);
    for (int entrant = 0; const auto& [rating, share, lead] : league.estimate()) {
      const bool by_places = scoring == SimulatedLeague::Scoring::places;
      const Estimate& estimate = by_places ? rating : share;
      const double truth = by_places ? league.true_rating(entrant) : league.true_share(entrant);
      covered += estimate.low <= truth && truth <= estimate.high ? 1 : 0;
      ++intervals;
      ++entrant;
    }
  }
  return static_cast<double>(covered) / intervals;
}

/// The fraction of leagues in which a newcomer among 30 bots, 25 Elo apart, stands within two ranks
/// of its true one after `games` more games.
inline double newcomers_placed(bool uniformly, int players, int games, int leagues) {
  int placed = 0;
  for (int seed = 0; seed < leagues; ++seed) {
    SimulatedLeague league(seed, SimulatedLeague::Scoring::places, {players});
    constexpr double spacing = 0.144;
    for (int bot = 0; bot < 30; ++bot) league.add(spacing * bot);
    league.play_uniformly(6000 / players);
    const int true_rank = Random(~seed).below(31);
    const int newcomer = league.add(spacing * (true_rank - 0.5));
    uniformly ? league.play_uniformly(games) : league.play(games);
    const std::vector<Strength> estimates = league.estimate();
    const auto rank = std::ranges::count_if(estimates, [&](const Strength& other) {
      return other.rating.mean < estimates[newcomer].rating.mean;
    });
    placed += std::abs(rank - true_rank) <= 2 ? 1 : 0;
  }
  return static_cast<double>(placed) / leagues;
}

}  // namespace landgrab
