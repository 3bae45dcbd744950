#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "core/settings.hpp"
#include "match/launch.hpp"

namespace landgrab {

/// Everything that decides one game.
struct Fixture {
  Settings options;
  Seed seed = 0;
  /// BOT strings, in seat order.
  std::vector<std::string> bots;
  /// How many seats may think at once, where the game allows it. It never changes the result.
  int threads = 1;
  Launch launch;

  Seed referee_seed() const { return Random::derive(seed, 0); }
  Seed seat_seed(int seat) const { return Random::derive(seed, 1 + seat); }
};

}  // namespace landgrab
