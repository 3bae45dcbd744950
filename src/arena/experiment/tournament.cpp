#include "arena/experiment/tournament.hpp"

#include "arena/schedule/line_ups.hpp"
#include "core/error.hpp"

namespace landgrab {

RunSpec Tournament::spec() const {
  if (bots.size() < 2) throw InputError("a tournament takes 2 bots or more, not {}", bots.size());
  return {"tournament", bots, {{"--gauntlet", gauntlet ? "on" : ""}}};
}

Schedule Tournament::schedule(int players, int variants, Seed seed) const {
  if (!gauntlet) {
    return [=, line_ups = LineUps(static_cast<int>(bots.size()), players)](std::int64_t number) {
      Pairing pairing = pairing_in_block(number, number / line_ups.shifts(), variants, seed);
      pairing.entrants = line_ups.at(line_up_index(pairing.block, variants), number);
      return pairing;
    };
  }
  return [=, field = Field(1, static_cast<int>(bots.size()) - 1, players)](std::int64_t number) {
    const int size = field.size();
    Pairing pairing = pairing_in_block(number, number / players / size, variants, seed);
    const std::int64_t arrangement =
        line_up_index(pairing.block, variants) * size + number / players % size;
    pairing.entrants = field.around(0, static_cast<int>(number % players), arrangement);
    return pairing;
  };
}

void Tournament::play(GameRunner& runner) const {
  runner.begin_stage(games, false);
  runner.play({0, games}, schedule(runner.reader().players(), runner.variants(), runner.seed()));
}

}  // namespace landgrab
