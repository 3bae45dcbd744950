#include "arena/experiment/tuning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/experiment/tuning_layout.hpp"
#include "core/error.hpp"

namespace landgrab {
namespace {

std::string values_text(const TunableBot& bot, const Spsa::Point& values) {
  std::vector<std::string> parts;
  for (std::size_t dimension = 0; dimension < values.size(); ++dimension) {
    parts.push_back(bot.names()[dimension] + '=' + bot.text_of(dimension, values[dimension]));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace

RunSpec Tuning::spec(int players) const {
  if (batch < 2 || batch % 2 != 0) throw InputError("--batch must be even, not {}", batch);
  if (games < batch) {
    throw InputError("{} games are too few to tune: one step takes {} (--batch)", games, batch);
  }
  check().spec(players);
  RunSpec spec{"tune",
               {bot.with(bot.start())},
               {{"--param", ranges_text(bot.names(), bot.dimensions())},
                {"--measure", std::string(name_of(measure))},
                {"--batch", std::to_string(batch)}}};
  spec.bots.insert(spec.bots.end(), field.begin(), field.end());
  return spec;
}

TuningReport Tuning::run(GameRunner& runner) const {
  const std::int64_t steps = games / batch;
  runner.remember("--games", std::to_string(steps * batch));
  runner.remember("--check-games", std::to_string(check_games));
  Spsa search(bot.dimensions(), tuning_layout::search_seed(runner.seed()));
  runner.begin_stage(steps * batch, false);
  for (std::int64_t step = 0; step < steps; ++step) {
    // The mean of the path takes time in proportion to its length.
    if (step % (1 + step / 100) == 0) runner.set_note(values_text(bot, search.best()));
    play_step(runner, search, step);
  }
  check().play(runner, tuning_layout::check_after(steps, runner.enter(bot.with(search.best()))));
  return tuning_report(runner.reader());
}

void Tuning::play_step(GameRunner& runner, Spsa& search, std::int64_t step) const {
  std::vector<int> candidates;
  for (const Spsa::Probe& probe : search.ask(batch / 2)) {
    candidates.push_back(runner.enter(bot.with(probe.plus)));
    candidates.push_back(runner.enter(bot.with(probe.minus)));
  }
  const RunReader& reader = runner.reader();
  const int players = reader.players();
  const int variants = runner.variants();
  const Seed seed = runner.seed();
  const Field others = Field::of(tuning_layout::first_opponent, field.size(),
                                 tuning_layout::starting_entrant, players);
  const auto schedule = [&](std::int64_t number) {
    Pairing pairing = pairing_in_block(number, number / 2, variants, seed);
    pairing.entrants = others.around(candidates[number % batch],
                                     tuning_layout::candidate_seat(reader, pairing.block),
                                     line_up_index(pairing.block, variants) / players);
    return pairing;
  };
  std::vector<double> differences(batch / 2);
  runner.play({step * batch, (step + 1) * batch}, schedule, [&](const GameRow& game) {
    tuning_layout::add_probe_game(reader, game, measure, differences);
    return true;
  });
  search.tell(differences);
}

}  // namespace landgrab
