#include "league/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace landgrab {
namespace {

/// A duel's information is at most 1/4. Counting at least this much keeps a version that wins or
/// loses everything, whose rating never becomes certain, from taking all the games.
constexpr double least_information = 0.1;
/// The weight of a far opponent beside an equal one. Shares and head-to-head tables need those
/// games.
constexpr double far_opponent_weight = 0.03;
/// Duels between active and earlier versions that are enough to put both on one scale.
constexpr double linking_duels = 200;

int players_in(const Pairing& game) {
  return max_seats - static_cast<int>(std::ranges::count(game.entrants, nobody));
}

}  // namespace

Matchmaker::Matchmaker(Seed seed, std::vector<int> player_counts, int variants)
    : seed_(seed),
      player_counts_(std::move(player_counts)),
      variants_(variants),
      games_by_variant_(variants) {}

void Matchmaker::set_versions(const std::vector<BotVersion>& versions) {
  double sum_of_logs = 0;
  for (const int entrant : active_) sum_of_logs += std::log(contenders_[entrant].odds);
  const double typical_odds = std::exp(sum_of_logs / std::max(1, active_count()));

  const std::size_t known = contenders_.size();
  contenders_.resize(versions.size());
  active_.clear();
  veterans_.clear();
  for (int entrant = 0; const BotVersion& version : versions) {
    Contender& contender = contenders_[entrant];
    if (std::cmp_greater_equal(entrant, known)) {
      contender.odds = version.parent == nobody ? typical_odds : contenders_[version.parent].odds;
      contender.prior_odds = contender.odds;
      contender.precision = least_information;
      contender.games.resize(cell_of(max_seats + 1, 0));
    }
    contender.is_active = version.is_active();
    contender.is_anchor = version.is_anchor;
    if (version.is_active()) active_.push_back(entrant);
    if (version.state == BotVersion::State::replaced && !version.is_void && contender.points > 0) {
      veterans_.push_back(entrant);
    }
    ++entrant;
  }
  const auto has_left = [&](int entrant) {
    return entrant != nobody && !versions[entrant].is_active();
  };
  if (!planned_.empty() && std::ranges::any_of(planned_.front().entrants, has_left)) {
    planned_.clear();
  }
}

void Matchmaker::recall(const GameRow& game) {
  count_seats(game, game.players);
  count_duels(game);
}

void Matchmaker::restart() {
  planned_.clear();
  for (int sweep = 0; sweep < 20; ++sweep) {
    for (Contender& contender : contenders_) {
      contender.duels_under_way = 0;
      rate(contender);
    }
  }
}

Pairing Matchmaker::next(std::int64_t number) {
  if (planned_.empty()) plan_block(number);
  const Pairing game = planned_.front();
  planned_.pop_front();
  const int players = players_in(game);
  count_seats(game, players);
  for (int seat = 0; seat < players; ++seat) {
    contenders_[game.entrants[seat]].duels_under_way += players - 1;
  }
  return game;
}

void Matchmaker::learn(const GameRow& game) {
  count_duels(game);
  for (int seat = 0; seat < game.players; ++seat) {
    Contender& contender = contenders_[game.entrants[seat]];
    contender.duels_under_way -= game.players - 1;
    rate(contender);
  }
}

void Matchmaker::plan_block(std::int64_t number) {
  // A block is numbered by its first game. The draws use a stream apart from the games' seeds.
  Random random(Random::derive(seed_, ~static_cast<std::uint64_t>(number)));
  const int players = std::ranges::min(player_counts_, {},
                                       [this](int count) { return games_by_count_[count - 1]; });
  std::vector<int> line_up{std::ranges::max(
      active_, {}, [this](int entrant) { return contenders_[entrant].variance(); })};
  if (++blocks_ % 3 == 0 && needs_link()) {
    line_up.push_back(draw_opponent(line_up, veterans_, random));
  }
  const std::size_t distinct = std::min<std::size_t>(players, line_up.size() - 1 + active_.size());
  while (line_up.size() < distinct) line_up.push_back(draw_opponent(line_up, active_, random));
  // With fewer versions than seats, they take turns to fill several.
  while (std::ssize(line_up) < players) line_up.push_back(line_up[line_up.size() - distinct]);
  for (int seat = 1; seat < players; ++seat) {
    std::swap(line_up[seat], line_up[random.below(seat + 1)]);
  }

  const int variant = rarest_variant(line_up);
  for (int shift = 0; shift < players; ++shift) {
    Pairing& game = planned_.emplace_back(pairing_in_block(number + shift, number, 1, seed_));
    game.variant = variant;
    for (int seat = 0; seat < players; ++seat) {
      game.entrants[seat] = line_up[(seat + shift) % players];
    }
  }
}

int Matchmaker::draw_opponent(const std::vector<int>& line_up, const std::vector<int>& candidates,
                              Random& random) {
  const Contender& first = contenders_[line_up[0]];
  cumulative_weights_.clear();
  double total = 0;
  for (const int entrant : candidates) {
    const Contender& other = contenders_[entrant];
    const double chance = first.odds / (first.odds + other.odds);
    const double closeness = 4 * chance * (1 - chance);
    if (std::ranges::find(line_up, entrant) == line_up.end()) {
      total += (far_opponent_weight + std::pow(closeness, 2)) * other.variance();
    }
    cumulative_weights_.push_back(total);
  }
  const auto drawn = std::ranges::upper_bound(cumulative_weights_, random.fraction() * total);
  return candidates.at(drawn - cumulative_weights_.begin());
}

/// The variant that these versions have played least with this many players, and among those, the
/// one that the league has played least.
int Matchmaker::rarest_variant(const std::vector<int>& line_up) const {
  constexpr auto most = std::numeric_limits<std::int64_t>::max();
  std::tuple rarest(most, most, 0);
  for (int variant = 0; variant < variants_; ++variant) {
    const std::size_t cell = cell_of(static_cast<int>(line_up.size()), variant);
    std::int64_t games = 0;
    for (const int entrant : line_up) games += contenders_[entrant].games[cell];
    rarest = std::min(rarest, std::tuple(games, games_by_variant_[variant], variant));
  }
  return std::get<2>(rarest);
}

std::size_t Matchmaker::cell_of(int players, int variant) const {
  return static_cast<std::size_t>(players - 2) * variants_ + variant;
}

/// If all versions were replaced at once, only games against the old ones keep the scale.
bool Matchmaker::needs_link() const {
  if (veterans_.empty()) return false;
  double duels = 0;
  for (const int entrant : active_) {
    const Contender& contender = contenders_[entrant];
    if (contender.is_anchor) return false;
    for (const auto& [other, count] : contender.duels) {
      if (!contenders_[other].is_active) duels += count;
    }
    if (duels >= linking_duels) return false;
  }
  return true;
}

void Matchmaker::count_seats(const Pairing& game, int players) {
  ++games_by_count_[players - 1];
  ++games_by_variant_[game.variant];
  for (int seat = 0; seat < players; ++seat) {
    ++contenders_[game.entrants[seat]].games[cell_of(players, game.variant)];
  }
}

void Matchmaker::count_duels(const GameRow& game) {
  for (int seat = 0; seat < game.players; ++seat) {
    Contender& contender = contenders_[game.entrants[seat]];
    for (int other = 0; other < game.players; ++other) {
      if (game.entrants[other] == game.entrants[seat]) continue;
      ++contender.duels[game.entrants[other]];
      const Score lead = game.scores[seat] - game.scores[other];
      contender.points += 0.5 * ((lead > 0 ? 1 : 0) + (lead >= 0 ? 1 : 0));
    }
  }
}

/// One Newton step for one rating, with the others held still. An imagined draw at the prior odds
/// keeps it finite.
void Matchmaker::rate(Contender& contender) const {
  double surplus = contender.points + 0.5;
  double information = 0;
  contender.precision = 0;
  const auto meet = [&](double odds, double duels) {
    const double chance = contender.odds / (contender.odds + odds);
    surplus -= duels * chance;
    information += duels * chance * (1 - chance);
    contender.precision += duels * std::max(least_information, chance * (1 - chance));
  };
  meet(contender.prior_odds, 1);
  for (const auto& [other, duels] : contender.duels) meet(contenders_[other].odds, duels);
  contender.odds *= std::exp(std::clamp(surplus / information, -1.0, 1.0));
}

}  // namespace landgrab
