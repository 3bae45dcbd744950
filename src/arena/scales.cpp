#include "arena/scales.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "arena/troubles.hpp"

namespace landgrab {

Json Finding::to_json(const Archive& archive) const {
  constexpr std::array stops{"verdict", "max_games", "copies"};
  return {{"verdict", name_of(verdict)},
          {"games", games.end - games.first},
          {"difference", difference.mean},
          {"ci95", {difference.low, difference.high}},
          {"measure", name_of(measure)},
          {"margin", margin},
          {"new_mean", new_mean},
          {"old_mean", old_mean},
          {"rounds", rounds},
          {"copies", copies},
          {"stopped_by", stops[static_cast<std::size_t>(stop)]},
          {"game", archive.game().info().name},
          {"seed", archive.number_setting("--seed")},
          {"failures", failures_json(archive, games)}};
}

bool Scales::add(const GameRow& game) {
  const int index = round_.games++;
  if (index == 0 && all_.count() == 0) finding_.games.first = game.number;
  finding_.games.end = game.number + 1;
  round_.course.add(game.fingerprint);
  possible_ =
      std::max(possible_, rules_.measure == Measure::score ? game.total() : game.players - 1);
  const bool old_everywhere = index == game.players && round_.games == rules_.games_per_round;
  for (int seat = 0; seat < game.players; ++seat) {
    const double merit = game.merit(seat, rules_.measure) / game.players;
    if (index == seat) round_.new_merit += merit;
    if (old_everywhere || index == game.players + seat) round_.old_merit += merit;
  }
  if (round_.games == rules_.games_per_round) {
    close_round();
    judge();
  }
  return finding_.stop == Finding::Stop::max_games;
}

void Scales::close_round() {
  const Round round = std::exchange(round_, {});
  const double difference = round.new_merit - round.old_merit;
  all_.add(difference);
  const auto rounds = static_cast<double>(all_.count());
  finding_.new_mean += (std::abs(round.new_merit) - finding_.new_mean) / rounds;
  finding_.old_mean += (std::abs(round.old_merit) - finding_.old_mean) / rounds;
  if (courses_.insert(round.course.value()).second) {
    distinct_.add(difference);
    copies_in_a_row_ = 0;
  } else {
    ++copies_in_a_row_;
  }
  finding_.rounds = distinct_.count();
  finding_.copies = all_.count() - distinct_.count();
}

void Scales::judge() {
  // Copies are no evidence, but to drop them would give a bot's rare games the weight of its usual
  // one. So a verdict must hold both without them and with them.
  const Estimate with = all_.estimate();
  const Estimate without = distinct_.estimate();
  finding_.difference =
      Estimate{with.mean, std::min(with.low, without.low), std::max(with.high, without.high)}
          .within(-possible_, possible_);
  finding_.margin =
      rules_.margin.value_or(rules_.measure == Measure::score ? finding_.old_mean / 100 : 0.02);
  const Verdict verdict = distinct_.verdict(finding_.margin);
  if (verdict != Verdict::undecided && verdict == all_.verdict(finding_.margin) &&
      all_.count() >= rules_.first_look) {
    finding_.verdict = verdict;
    finding_.stop = Finding::Stop::verdict;
  } else if (copies_in_a_row_ >= std::max({rules_.cycle, finding_.rounds, std::int64_t{3}})) {
    // So many, because seeds may lead to a limited set of games whose last are slow to turn up.
    finding_.stop = Finding::Stop::copies;
  }
}

}  // namespace landgrab
