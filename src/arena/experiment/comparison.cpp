#include "arena/experiment/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

std::vector<int> counts_of(const Comparison& comparison, int players) {
  return comparison.player_counts.empty() ? std::vector{players} : comparison.player_counts;
}

int group_length(const Comparison& comparison, int players) {
  // Among copies of itself, OLD plays the same game whichever seat is called its own.
  return players + (comparison.field.empty() ? 1 : players);
}

}  // namespace

std::string trial_defaults(const GameInfo& game, Measure measure, bool from_positions) {
  return fmt::format("{},{}", from_positions ? "" : game.variety,
                     measure == Measure::score ? game.fair_scores : "");
}

Measure stored_measure(const RunReader& reader) {
  const auto name = reader.find_setting("--measure");
  if (!name) return reader.game().info().measure;
  return *name == name_of(Measure::score) ? Measure::score : Measure::rank;
}

Comparison Comparison::stored_in(const RunReader& reader) {
  const std::vector<Entrant>& entrants = reader.entrants();
  if (entrants.size() < 2) throw InputError("{} has no bots to compare", quote(reader.path()));
  Comparison comparison{entrants[0].bot, entrants[1].bot, {}, stored_measure(reader)};
  for (std::size_t entrant = 2; entrant < entrants.size(); ++entrant) {
    comparison.field.push_back(entrants[entrant].bot);
  }
  comparison.margin = parse_real(reader.find_setting("--margin").value_or(""));
  // Release 0.1.0 remembered no limit, so the games that it stored are taken for all.
  const auto limit = parse_integer(reader.find_setting("--max-games").value_or(""));
  comparison.max_games = std::clamp<std::int64_t>(limit ? *limit : reader.count(), 0, most_games);
  const std::string counts = reader.find_setting("player counts").value_or("");
  for (const std::string_view count : split(counts, ',')) {
    if (count.empty()) continue;
    const Parameter allowed = Parameter::integer("its players", 2, 2, reader.players(), "");
    comparison.player_counts.push_back(static_cast<int>(allowed.parse(count)));
  }
  return comparison;
}

int Comparison::games_per_block(int players) const {
  int games = 0;
  for (const int count : counts_of(*this, players)) games += group_length(*this, count);
  return games;
}

RunSpec Comparison::spec(int players) const {
  if (max_games < games_per_block(players)) {
    throw InputError("{} games are too few to compare: one block takes {}", max_games,
                     games_per_block(players));
  }
  RunSpec spec{"compare",
               {new_bot, old_bot},
               {{"player counts", fmt::format("{}", fmt::join(player_counts, ","))}}};
  spec.bots.insert(spec.bots.end(), field.begin(), field.end());
  return spec;
}

PairedTest::Rules Comparison::test_rules(const RunReader& reader) const {
  const auto variants = std::ssize(reader.variants());
  const Field others = Field::of(0, field.size(), 0, reader.players());
  // An early verdict must not rest on the short games, or on the weak opponents, alone.
  const std::int64_t first_look =
      variants * std::max<std::int64_t>(1, others.size() - variants + 1);
  return {games_per_block(reader.players()),
          measure,
          margin,
          first_look,
          variants * others.arrangements(),
          std::max(1, static_cast<int>(player_counts.size())),
          field.empty()};
}

ComparisonReport Comparison::run(GameRunner& runner) const {
  runner.remember("--measure", std::string(name_of(measure)));
  runner.remember("--margin", margin ? fmt::format("{}", *margin) : "");
  runner.remember("--max-games", std::to_string(max_games));
  play(runner, Layout());
  return report(runner.reader(), Layout());
}

PairedResult Comparison::play(GameRunner& runner, const Layout& layout) const {
  const int players = runner.reader().players();
  const int variants = runner.variants();
  const int length = games_per_block(players);
  const Seed seed = runner.seed();
  const std::int64_t first = layout.first_game;
  struct Place {
    Field others;
    int entrant = 0;
    int seat = 0;
  };
  std::vector<Place> places;
  for (const int count : counts_of(*this, players)) {
    const Field others = Field::of(layout.first_of_field, field.size(), layout.old_entrant, count);
    for (int index = 0; index < group_length(*this, count); ++index) {
      places.push_back(
          {others, index < count ? layout.new_entrant : layout.old_entrant, index % count});
    }
  }
  const auto schedule = [&](std::int64_t number) {
    const std::int64_t block = first + (number - first) / length;
    const auto& [others, entrant, seat] = places[(number - first) % length];
    Pairing pairing = pairing_in_block(number, block, variants, seed);
    pairing.entrants = others.around(entrant, seat, line_up_index(block, variants));
    return pairing;
  };

  PairedTest test(test_rules(runner.reader()));
  const std::int64_t games = max_games / length * length;
  runner.begin_stage(games, true);
  runner.play({first, first + games}, schedule, [&](const GameRow& game) {
    const bool go_on = test.add(game, absent_seats(runner.reader(), game));
    if ((game.number + 1 - first) % length == 0) {
      const Estimate& so_far = test.result().difference;
      runner.set_note(fmt::format("{} {:+.4g} [{:+.4g}, {:+.4g}]", name_of(measure), so_far.mean,
                                  so_far.low, so_far.high));
    }
    return go_on;
  });
  return test.result();
}

}  // namespace landgrab
