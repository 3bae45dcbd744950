#include "arena/experiment/tuning.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "arena/report/failures.hpp"
#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"

namespace landgrab {
namespace {

/// The charter's entrants are the bot at its starting values, and then the field.
constexpr int starting_entrant = 0;
constexpr int first_opponent = 1;

std::string values_text(const TunableBot& bot, const Spsa::Point& values) {
  std::vector<std::string> parts;
  for (std::size_t dimension = 0; dimension < values.size(); ++dimension) {
    parts.push_back(bot.names()[dimension] + '=' + bot.text_of(dimension, values[dimension]));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

Json parameters_json(const TunableBot& bot, const Spsa::Point& values) {
  Json parameters = Json::array();
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Dimension& dimension = bot.dimensions()[index];
    const auto number = [&](double value) { return Json::parse(bot.text_of(index, value)); };
    parameters.push_back({{"name", bot.names()[index]},
                          {"kind", dimension.whole ? "integer" : "real"},
                          {"low", number(dimension.low)},
                          {"high", number(dimension.high)},
                          {"start", number(dimension.start)},
                          {"value", number(values[index])}});
  }
  return parameters;
}

}  // namespace

RunSpec Tuning::spec(int players) const {
  if (batch < 2 || batch % 2 != 0) throw InputError("--batch must be even, not {}", batch);
  if (games < batch) {
    throw InputError("{} games are too few to tune: one step takes {} (--batch)", games, batch);
  }
  check().spec(players);
  std::vector<std::string> ranges;
  for (std::size_t index = 0; index < bot.dimensions().size(); ++index) {
    const Dimension& dimension = bot.dimensions()[index];
    ranges.push_back(fmt::format("{}={}..{}@{}{}", bot.names()[index], dimension.low,
                                 dimension.high, dimension.start,
                                 dimension.whole ? " (whole)" : ""));
  }
  RunSpec spec{"tune",
               {bot.with(bot.start())},
               {{"--param", fmt::format("{}", fmt::join(ranges, " "))},
                {"--measure", std::string(name_of(measure))},
                {"--batch", std::to_string(batch)}}};
  spec.bots.insert(spec.bots.end(), field.begin(), field.end());
  return spec;
}

Json Tuning::play(GameRunner& runner) const {
  // A stream that no block has, as those count from 0.
  Spsa search(bot.dimensions(), Random::derive(runner.seed(), ~std::uint64_t{0}));
  const std::int64_t steps = games / batch;
  runner.begin_stage(steps * batch, false);
  for (std::int64_t step = 0; step < steps; ++step) {
    // The mean of the path takes time in proportion to its length.
    if (step % (1 + step / 100) == 0) runner.set_note(values_text(bot, search.best()));
    play_step(runner, search, step);
  }

  const Spsa::Point best = search.best();
  const std::string tuned = bot.with(best);
  // Far beyond the search, and apart for each length of it: so the seeds are fresh, also when a
  // longer search later goes on in the same file.
  const std::int64_t first_game = steps * most_games;
  const PairedResult finding =
      check().play(runner, runner.enter(tuned), starting_entrant, first_opponent, first_game);
  const RunReader& reader = runner.reader();
  return {{"bot", tuned},
          {"start", bot.with(bot.start())},
          {"game", reader.game().info().name},
          {"seed", runner.seed()},
          {"games", steps * batch},
          {"parameters", parameters_json(bot, best)},
          {"failures", failures_json(reader, {0, steps * batch})},
          {"check", finding.to_json(reader)}};
}

void Tuning::play_step(GameRunner& runner, Spsa& search, std::int64_t step) const {
  std::vector<int> candidates;
  for (const Spsa::Probe& probe : search.ask(batch / 2)) {
    candidates.push_back(runner.enter(bot.with(probe.plus)));
    candidates.push_back(runner.enter(bot.with(probe.minus)));
  }
  const int players = runner.reader().players();
  const int variants = runner.variants();
  const Seed seed = runner.seed();
  const Field others = Field::of(first_opponent, field.size(), starting_entrant, players);
  // The two sides of a probe are a block, with the same seat and field, so most luck cancels.
  const auto seat_in = [&](std::int64_t block) {
    return static_cast<int>(line_up_index(block, variants) % players);
  };
  const auto schedule = [&](std::int64_t number) {
    Pairing pairing = pairing_in_block(number, number / 2, variants, seed);
    pairing.entrants = others.around(candidates[number % batch], seat_in(pairing.block),
                                     line_up_index(pairing.block, variants) / players);
    return pairing;
  };
  std::vector<double> differences(batch / 2);
  runner.play({step * batch, (step + 1) * batch}, schedule, [&](const GameRow& game) {
    const double merit = game.merit(seat_in(game.block), measure);
    differences[game.number % batch / 2] += game.number % 2 == 0 ? merit : -merit;
    return true;
  });
  search.tell(differences);
}

}  // namespace landgrab
