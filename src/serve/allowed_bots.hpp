#pragma once

#include <string>
#include <vector>

#include "match/any_game.hpp"

namespace landgrab::serve {

/// The only bots that the server starts: the built-in ones, and those named on its command line.
class AllowedBots {
 public:
  /// Throws InputError for a bot that can play none of the games.
  AllowedBots(Games games, const std::vector<std::string>& named, LaunchOptions launch);

  /// Replaces the fixture's launch options with the server's. Throws InputError if the fixture has
  /// a bot that is not allowed, or cannot be played.
  void admit(const AnyGame& game, Fixture& fixture) const;

  /// The games, each with its options and its bots.
  Json to_json() const;

 private:
  Games games_;
  /// Each bot with each game that it can be started for.
  std::vector<std::pair<const AnyGame*, std::string>> named_;
  LaunchOptions launch_;
};

}  // namespace landgrab::serve
