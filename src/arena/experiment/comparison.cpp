#include "arena/experiment/comparison.hpp"

#include <algorithm>

#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"

namespace landgrab {

int Comparison::games_per_block(int players) const {
  // Among copies of itself, OLD plays the same game whichever seat is called its own.
  return players + (field.empty() ? 1 : players);
}

RunSpec Comparison::spec(int players) const {
  if (max_games < games_per_block(players)) {
    throw InputError("{} games are too few to compare: one round takes {}", max_games,
                     games_per_block(players));
  }
  RunSpec spec{"compare", {new_bot, old_bot}, {}};
  spec.bots.insert(spec.bots.end(), field.begin(), field.end());
  return spec;
}

PairedResult Comparison::play(GameRunner& runner, int new_entrant, int old_entrant,
                              int first_of_field, std::int64_t first_game) const {
  const int players = runner.reader().players();
  const int variants = runner.variants();
  const int length = games_per_block(players);
  const Seed seed = runner.seed();
  const Field others = Field::of(first_of_field, field.size(), old_entrant, players);
  const auto schedule = [&](std::int64_t number) {
    const std::int64_t block = first_game + (number - first_game) / length;
    const auto index = static_cast<int>((number - first_game) % length);
    Pairing pairing = pairing_in_block(number, block, variants, seed);
    pairing.entrants = others.around(index < players ? new_entrant : old_entrant, index % players,
                                     line_up_index(block, variants));
    return pairing;
  };

  // An early verdict must not rest on the short games, or on the weak opponents, alone.
  const int first_look = variants * std::max(1, others.size() - variants + 1);
  PairedTest test({length, measure, margin, first_look, variants * others.arrangements()});
  const std::int64_t games = max_games / length * length;
  runner.begin_stage(games, true);
  runner.play({first_game, first_game + games}, schedule, [&](const GameRow& game) {
    const bool go_on = test.add(game);
    if ((game.number + 1 - first_game) % length == 0) {
      const Estimate& so_far = test.finding().difference;
      runner.set_note(fmt::format("{} {:+.4g} [{:+.4g}, {:+.4g}]", name_of(measure), so_far.mean,
                                  so_far.low, so_far.high));
    }
    return go_on;
  });
  return test.finding();
}

}  // namespace landgrab
