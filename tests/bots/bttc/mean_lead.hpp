#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"

namespace landgrab::bttc {

/// The bot's score less its rivals' mean score, averaged over games on the seeds from 1.
inline double mean_lead(const std::string& bot, const std::string& rival, int players, int games) {
  const AnyGame& game = game_named("bttc");
  Fixture fixture{game.options().set_list("turn-ms=1000000,first-turn-ms=1000000"), 0,
                  std::vector(players, rival)};
  fixture.bots[0] = bot;
  double lead = 0;
  for (fixture.seed = 1; fixture.seed <= games; ++fixture.seed) {
    const Result result = game.play(fixture, {});
    for (int seat = 1; seat < players; ++seat) {
      lead += static_cast<double>(result.players[0].score - result.players[seat].score);
    }
  }
  return lead / (games * (players - 1));
}

}  // namespace landgrab::bttc
