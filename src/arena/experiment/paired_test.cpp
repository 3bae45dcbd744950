#include "arena/experiment/paired_test.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "arena/report/failures.hpp"

namespace landgrab {

Json PairedResult::to_json(const RunReader& reader) const {
  constexpr std::array stops{"verdict", "max_games", "copies"};
  return {{"verdict", name_of(verdict)},
          {"games", games.end - games.first},
          {"difference", difference.mean},
          {"ci95", {difference.low, difference.high}},
          {"measure", name_of(measure)},
          {"margin", margin},
          {"new_mean", new_mean},
          {"old_mean", old_mean},
          {"rounds", blocks},
          {"copies", copies},
          {"stopped_by", stops[static_cast<std::size_t>(stop)]},
          {"game", reader.game().info().name},
          {"seed", reader.number_setting("--seed")},
          {"failures", failures_json(reader, games)}};
}

bool PairedTest::add(const GameRow& game) {
  const int index = block_.games++;
  if (index == 0 && all_.count() == 0) finding_.games.first = game.number;
  finding_.games.end = game.number + 1;
  block_.course.add(game.fingerprint);
  possible_ =
      std::max(possible_, rules_.measure == Measure::score ? game.total() : game.players - 1);
  const bool old_everywhere = index == game.players && block_.games == rules_.games_per_block;
  for (int seat = 0; seat < game.players; ++seat) {
    const double merit = game.merit(seat, rules_.measure) / game.players;
    if (index == seat) block_.new_merit += merit;
    if (old_everywhere || index == game.players + seat) block_.old_merit += merit;
  }
  if (block_.games == rules_.games_per_block) {
    close_block();
    judge();
  }
  return finding_.stop == PairedResult::Stop::max_games;
}

void PairedTest::close_block() {
  const Block block = std::exchange(block_, {});
  const double difference = block.new_merit - block.old_merit;
  all_.add(difference);
  const auto blocks = static_cast<double>(all_.count());
  finding_.new_mean += (std::abs(block.new_merit) - finding_.new_mean) / blocks;
  finding_.old_mean += (std::abs(block.old_merit) - finding_.old_mean) / blocks;
  if (courses_.insert(block.course.value()).second) {
    distinct_.add(difference);
    copies_in_a_row_ = 0;
  } else {
    ++copies_in_a_row_;
  }
  finding_.blocks = distinct_.count();
  finding_.copies = all_.count() - distinct_.count();
}

void PairedTest::judge() {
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
    finding_.stop = PairedResult::Stop::verdict;
  } else if (copies_in_a_row_ >= std::max({rules_.cycle, finding_.blocks, std::int64_t{3}})) {
    // So many, because seeds may lead to a limited set of games whose last are slow to turn up.
    finding_.stop = PairedResult::Stop::copies;
  }
}

}  // namespace landgrab
