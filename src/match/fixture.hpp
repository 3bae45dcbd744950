#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "core/settings.hpp"
#include "match/launch.hpp"

namespace landgrab {

/// A person in one of the seats, who is on no clock.
struct Guest {
  int seat = 0;
  /// Waits for an answer in the game's protocol. An exception abandons the match.
  std::function<std::string()> next_line;
};

/// Everything that decides one game.
struct Fixture {
  Settings options;
  Seed seed = 0;
  /// BOT strings, in seat order.
  std::vector<std::string> bots;
  /// How many seats may think at once, where the game allows it. It never changes the result.
  int threads = 1;
  LaunchOptions launch;
  /// The board of a Position, if the game does not start at its beginning.
  std::shared_ptr<const Json> position;
  /// That seat's entry in `bots` is then only a name.
  std::optional<Guest> guest;

  Seed referee_seed() const { return Random::derive(seed, 0); }
  Seed seat_seed(int seat) const { return Random::derive(seed, 1 + seat); }
};

}  // namespace landgrab
