#include "arena/experiment/paired_test.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace landgrab {

PerSeat<bool> absent_seats(const RunReader& reader, const GameRow& game) {
  PerSeat<bool> absent{};
  reader.for_each_failure({game.number, game.number + 1}, [&](const GameRow& /*game*/, int seat,
                                                              const PlayerResult& player) {
    absent[seat] =
        player.errors > game.turns / 2 ||
        (player.status != Status::ok && player.failed_turn <= std::max(5, game.turns / 2));
  });
  return absent;
}

bool PairedTest::add(const GameRow& game, const PerSeat<bool>& absent) {
  const int index = index_in_group_++;
  if (index_in_group_ == game.players + (rules_.old_fills_seats ? 1 : game.players)) {
    index_in_group_ = 0;
    if (all_.count() == 0) last_place_ += static_cast<double>(game.players) / rules_.groups;
  }
  if (block_.count++ == 0 && all_.count() == 0) {
    result_.games.first = game.number;
    new_entrant_ = game.entrants[0];
  }
  result_.games.end = game.number + 1;
  fingerprint_.add(game.fingerprint);
  block_.points += game.total() / rules_.games_per_block;
  possible_ =
      std::max(possible_, rules_.measure == Measure::score ? game.total() : game.players - 1);
  const bool old_everywhere = index == game.players && rules_.old_fills_seats;
  for (int seat = 0; seat < game.players; ++seat) {
    const double merit = game.merit(seat, rules_.measure) / (game.players * rules_.groups);
    absences_[game.entrants[seat]] += absent[seat] ? 1 : -1;
    if (index == seat) block_.new_merit += merit;
    if (old_everywhere || index == game.players + seat) block_.old_merit += merit;
  }
  if (block_.count == rules_.games_per_block) {
    close_block(game.variant);
    judge();
  }
  return result_.stop == PairedResult::Stop::max_games;
}

void PairedTest::close_block(int variant) {
  const Sums block = std::exchange(block_, {});
  const double difference = block.new_merit - block.old_merit;
  all_.add(variant, difference);
  if (seen_.insert(std::exchange(fingerprint_, {}).value()).second) {
    distinct_.add(variant, difference);
    distinct_shares_.add(difference / std::max(1.0, block.points));
    copies_in_a_row_ = 0;
  } else {
    ++copies_in_a_row_;
  }
  result_.blocks = distinct_.count();
  result_.copies = all_.count() - distinct_.count();

  if (variant >= std::ssize(variants_)) variants_.resize(variant + 1);
  Sums& sums = variants_[variant];
  sums = {sums.count + 1, sums.new_merit + block.new_merit, sums.old_merit + block.old_merit,
          sums.points + block.points};
  Sums means;
  for (const auto& [count, new_merit, old_merit, points] : variants_) {
    if (count == 0) continue;
    means = {means.count + 1, means.new_merit + new_merit / count,
             means.old_merit + old_merit / count, means.points + points / count};
  }
  result_.new_mean = std::abs(means.new_merit) / means.count;
  result_.old_mean = std::abs(means.old_merit) / means.count;
  mean_points_ = means.points / means.count;
}

Estimate PairedTest::without_copies() const {
  Estimate narrowest = distinct_.estimate();
  if (result_.copies == 0 || variants_.size() < 2) return narrowest;
  const auto consider = [&](const Estimate& other) {
    if (other.high - other.low < narrowest.high - narrowest.low) narrowest = other;
  };
  // A variant may have just one distinct block, and so no variance of its own. The variants must
  // then vouch for one another, but that long games give more points is still no noise.
  consider(distinct_.pooled().estimate());
  if (rules_.measure == Measure::score) {
    const auto [mean, low, high] = distinct_shares_.estimate();
    if (low < high) consider({mean * mean_points_, low * mean_points_, high * mean_points_});
  }
  return narrowest;
}

void PairedTest::judge() {
  // Copies are no evidence, but to drop them would give a bot's rare games the weight of its usual
  // one. So a verdict must hold both without them and with them.
  const Estimate with = all_.estimate();
  const Estimate without = without_copies();
  result_.difference = with.covering(without).within(-possible_, possible_);
  result_.margin =
      rules_.margin.value_or(rules_.measure == Measure::score ? result_.old_mean / 100 : 0.02);
  const Verdict verdict = verdict_of(without, distinct_.count(), result_.margin);
  if (verdict != Verdict::undecided && verdict == verdict_of(with, all_.count(), result_.margin) &&
      all_.count() >= rules_.first_look) {
    result_.verdict = verdict;
    result_.stop = PairedResult::Stop::verdict;
  } else if (copies_in_a_row_ >= std::max({rules_.cycle, result_.blocks, std::int64_t{3}})) {
    // So many, because seeds may lead to a limited set of games whose last are slow to turn up.
    result_.stop = PairedResult::Stop::copies;
  } else {
    return;
  }
  if (rests_on_absence(result_.verdict)) {
    result_.stop = PairedResult::Stop::failures;
  } else if (result_.verdict == Verdict::equal && is_mismatch()) {
    result_.stop = PairedResult::Stop::mismatch;
  }
  if (result_.stop != PairedResult::Stop::verdict) result_.verdict = Verdict::undecided;
}

bool PairedTest::rests_on_absence(Verdict verdict) const {
  // A change that keeps a bot from playing does make it worse.
  return std::ranges::any_of(absences_, [&](const auto& entrant) {
    return entrant.second > 0 && !(entrant.first == new_entrant_ && verdict == Verdict::worse);
  });
}

bool PairedTest::is_mismatch() const {
  // This near to the first or last place, a large change in strength hardly moves the mean.
  constexpr double least_room = 0.05;
  const double place = (result_.new_mean + result_.old_mean) / 2;
  return rules_.measure == Measure::rank && std::min(place - 1, last_place_ - place) < least_room;
}

}  // namespace landgrab
