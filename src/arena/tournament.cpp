#include "arena/tournament.hpp"

#include "arena/line_ups.hpp"
#include "core/error.hpp"

namespace landgrab {

Charter Tournament::charter() const {
  if (bots.size() < 2) throw InputError("a tournament takes 2 bots or more, not {}", bots.size());
  return {"tournament", bots, {{"--gauntlet", gauntlet ? "on" : ""}}};
}

Schedule Tournament::schedule(int players, int variants, Seed seed) const {
  if (!gauntlet) {
    return [=, line_ups = LineUps(static_cast<int>(bots.size()), players)](std::int64_t number) {
      Pairing pairing = pairing_in_round(number, number / line_ups.shifts(), variants, seed);
      pairing.entrants = line_ups.at(turn_of(pairing.round, variants), number);
      return pairing;
    };
  }
  return [=, field = Field(1, static_cast<int>(bots.size()) - 1, players)](std::int64_t number) {
    const int size = field.size();
    Pairing pairing = pairing_in_round(number, number / players / size, variants, seed);
    const std::int64_t arrangement =
        turn_of(pairing.round, variants) * size + number / players % size;
    pairing.entrants = field.around(0, static_cast<int>(number % players), arrangement);
    return pairing;
  };
}

void Tournament::play(Season& season) const {
  season.begin_stage(games, false);
  season.play({0, games}, schedule(season.archive().players(), season.variants(), season.seed()));
}

}  // namespace landgrab
