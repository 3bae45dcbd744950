#include "arena/tuning.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "arena/line_ups.hpp"
#include "arena/troubles.hpp"
#include "core/error.hpp"

namespace landgrab {
namespace {

/// The charter's entrants are the bot at its starting values, and then the field.
constexpr int starting_entrant = 0;
constexpr int first_opponent = 1;

std::string values_text(const TunableBot& bot, const Spsa::Point& values) {
  std::vector<std::string> parts;
  for (std::size_t knob = 0; knob < values.size(); ++knob) {
    parts.push_back(bot.names()[knob] + '=' + bot.text_of(knob, values[knob]));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

Json parameters_json(const TunableBot& bot, const Spsa::Point& values) {
  Json parameters = Json::array();
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Knob& knob = bot.knobs()[index];
    const auto number = [&](double value) { return Json::parse(bot.text_of(index, value)); };
    parameters.push_back({{"name", bot.names()[index]},
                          {"kind", knob.whole ? "integer" : "real"},
                          {"low", number(knob.low)},
                          {"high", number(knob.high)},
                          {"start", number(knob.start)},
                          {"value", number(values[index])}});
  }
  return parameters;
}

}  // namespace

Charter Tuning::charter(int players) const {
  if (batch < 2 || batch % 2 != 0) throw InputError("--batch must be even, not {}", batch);
  if (games < batch) {
    throw InputError("{} games are too few to tune: one step takes {} (--batch)", games, batch);
  }
  check().charter(players);
  std::vector<std::string> ranges;
  for (std::size_t index = 0; index < bot.knobs().size(); ++index) {
    const Knob& knob = bot.knobs()[index];
    ranges.push_back(fmt::format("{}={}..{}@{}{}", bot.names()[index], knob.low, knob.high,
                                 knob.start, knob.whole ? " (whole)" : ""));
  }
  Charter charter{"tune",
                  {bot.with(bot.start())},
                  {{"--param", fmt::format("{}", fmt::join(ranges, " "))},
                   {"--measure", std::string(name_of(measure))},
                   {"--batch", std::to_string(batch)}}};
  charter.bots.insert(charter.bots.end(), field.begin(), field.end());
  return charter;
}

Json Tuning::play(Season& season) const {
  // A stream that no round has, as those count from 0.
  Spsa search(bot.knobs(), Random::derive(season.seed(), ~std::uint64_t{0}));
  const std::int64_t steps = games / batch;
  season.begin_stage(steps * batch, false);
  for (std::int64_t step = 0; step < steps; ++step) {
    // The mean of the path takes time in proportion to its length.
    if (step % (1 + step / 100) == 0) season.set_note(values_text(bot, search.best()));
    play_step(season, search, step);
  }

  const Spsa::Point best = search.best();
  const std::string tuned = bot.with(best);
  // Far beyond the search, and apart for each length of it: so the seeds are fresh, also when a
  // longer search later goes on in the same file.
  const std::int64_t first_game = steps * most_games;
  const Finding finding =
      check().play(season, season.enter(tuned), starting_entrant, first_opponent, first_game);
  const Archive& archive = season.archive();
  return {{"bot", tuned},
          {"start", bot.with(bot.start())},
          {"game", archive.game().info().name},
          {"seed", season.seed()},
          {"games", steps * batch},
          {"parameters", parameters_json(bot, best)},
          {"failures", failures_json(archive, {0, steps * batch})},
          {"check", finding.to_json(archive)}};
}

void Tuning::play_step(Season& season, Spsa& search, std::int64_t step) const {
  std::vector<int> candidates;
  for (const Spsa::Probe& probe : search.ask(batch / 2)) {
    candidates.push_back(season.enter(bot.with(probe.plus)));
    candidates.push_back(season.enter(bot.with(probe.minus)));
  }
  const int players = season.archive().players();
  const int variants = season.variants();
  const Seed seed = season.seed();
  const Field others = Field::of(first_opponent, field.size(), starting_entrant, players);
  // The two sides of a probe are a round, with the same seat and field, so most luck cancels.
  const auto seat_in = [&](std::int64_t round) {
    return static_cast<int>(turn_of(round, variants) % players);
  };
  const auto schedule = [&](std::int64_t number) {
    Pairing pairing = pairing_in_round(number, number / 2, variants, seed);
    pairing.entrants = others.around(candidates[number % batch], seat_in(pairing.round),
                                     turn_of(pairing.round, variants) / players);
    return pairing;
  };
  std::vector<double> differences(batch / 2);
  season.play({step * batch, (step + 1) * batch}, schedule, [&](const GameRow& game) {
    const double merit = game.merit(seat_in(game.round), measure);
    differences[game.number % batch / 2] += game.number % 2 == 0 ? merit : -merit;
    return true;
  });
  search.tell(differences);
}

}  // namespace landgrab
