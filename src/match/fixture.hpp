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

/// A person who plays one of the seats, with no time limit.
struct Guest {
  int seat = 0;
  /// Waits for an answer in the game's protocol. An exception abandons the match.
  std::function<std::string()> next_line;
};

/// Settings that apply to one seat only.
struct SeatOptions {
  /// Shown in place of the BOT string, unless it is empty.
  std::string name;
  /// The game's clock options that differ for this seat, such as "turn-ms=50,first-turn-ms=500".
  std::string clock;
};

/// The settings of one game: its options, its seed and its bots.
struct Fixture {
  Settings options;
  Seed seed = 0;
  /// BOT strings, in seat order.
  std::vector<std::string> bots;
  /// How many seats may think at once, in a game with simultaneous turns.
  int threads = 1;
  LaunchOptions launch;
  /// The board of a Position, if the game does not start at its beginning.
  std::shared_ptr<const Json> position;
  /// If set, the entry in `bots` for the guest's seat is only a name.
  std::optional<Guest> guest;
  PerSeat<SeatOptions> seats{};

  Seed referee_seed() const { return Random::derive(seed, 0); }
  Seed seat_seed(int seat) const { return Random::derive(seed, 1 + seat); }
};

}  // namespace landgrab
