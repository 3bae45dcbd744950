#include "arena/experiment/tournament.hpp"

#include <utility>

#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"

namespace landgrab {

RunSpec Tournament::spec() const {
  if (bots.size() < 2) throw InputError("a tournament takes 2 bots or more, not {}", bots.size());
  if (gauntlet && (leaders < 1 || std::cmp_greater_equal(leaders, bots.size()))) {
    throw InputError("{} leaders among {} bots leave none to play against", leaders, bots.size());
  }
  const std::string several = gauntlet && leaders > 1 ? std::to_string(leaders) : "";
  return {"tournament", bots, {{"--gauntlet", gauntlet ? "on" : ""}, {"--leaders", several}}};
}

Schedule Tournament::schedule(int players, int variants, Seed seed) const {
  if (!gauntlet) {
    return [=, line_ups = LineUps(static_cast<int>(bots.size()), players)](std::int64_t number) {
      Pairing pairing = pairing_in_block(number, number / line_ups.shifts(), variants, seed);
      pairing.entrants = line_ups.at(line_up_index(pairing.block, variants), number);
      return pairing;
    };
  }
  const Field field(leaders, static_cast<int>(bots.size()) - leaders, players);
  return [=, count = leaders](std::int64_t number) {
    // The leader changes fastest, so a run that stops early has treated all leaders alike.
    const std::int64_t game = number / count;
    const int size = field.size();
    Pairing pairing = pairing_in_block(number, game / players / size, variants, seed);
    const std::int64_t arrangement =
        line_up_index(pairing.block, variants) * size + game / players % size;
    pairing.entrants = field.around(static_cast<int>(number % count),
                                    static_cast<int>(game % players), arrangement);
    return pairing;
  };
}

void Tournament::play(GameRunner& runner) const {
  runner.remember("--games", std::to_string(games));
  runner.begin_stage(games, false);
  runner.play({0, games}, schedule(runner.reader().players(), runner.variants(), runner.seed()));
}

}  // namespace landgrab
