#pragma once

#include <string>
#include <vector>

#include "match/any_game.hpp"

namespace landgrab::serve {

/// The only bots that the server starts: the built-in ones, and those named on its command line.
class Roster {
 public:
  /// Throws InputError for a bot that can play none of the games.
  Roster(Games games, const std::vector<std::string>& named, Launch launch);

  /// Gives the fixture the server's own way to launch bots. Throws InputError if it has any other
  /// bot, or cannot be played.
  void admit(const AnyGame& game, Fixture& fixture) const;

  /// The games, each with its options and its bots.
  Json to_json() const;

 private:
  Games games_;
  /// Each bot with each game that it can be started for.
  std::vector<std::pair<const AnyGame*, std::string>> named_;
  Launch launch_;
};

}  // namespace landgrab::serve
