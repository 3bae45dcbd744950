#include "arena/experiment/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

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
  return comparison;
}

int Comparison::games_per_block(int players) const {
  // Among copies of itself, OLD plays the same game whichever seat is called its own.
  return players + (field.empty() ? 1 : players);
}

RunSpec Comparison::spec(int players) const {
  if (max_games < games_per_block(players)) {
    throw InputError("{} games are too few to compare: one block takes {}", max_games,
                     games_per_block(players));
  }
  RunSpec spec{"compare", {new_bot, old_bot}, {}};
  spec.bots.insert(spec.bots.end(), field.begin(), field.end());
  return spec;
}

PairedTest::Rules Comparison::test_rules(const RunReader& reader) const {
  const auto variants = std::ssize(reader.variants());
  const Field others = Field::of(0, field.size(), 0, reader.players());
  // An early verdict must not rest on the short games, or on the weak opponents, alone.
  const std::int64_t first_look =
      variants * std::max<std::int64_t>(1, others.size() - variants + 1);
  return {games_per_block(reader.players()), measure, margin, first_look,
          variants * others.arrangements()};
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
  const Field others = Field::of(layout.first_of_field, field.size(), layout.old_entrant, players);
  const auto schedule = [&](std::int64_t number) {
    const std::int64_t block = first + (number - first) / length;
    const auto index = static_cast<int>((number - first) % length);
    Pairing pairing = pairing_in_block(number, block, variants, seed);
    pairing.entrants = others.around(index < players ? layout.new_entrant : layout.old_entrant,
                                     index % players, line_up_index(block, variants));
    return pairing;
  };

  PairedTest test(test_rules(runner.reader()));
  const std::int64_t games = max_games / length * length;
  runner.begin_stage(games, true);
  runner.play({first, first + games}, schedule, [&](const GameRow& game) {
    const bool go_on = test.add(game);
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
