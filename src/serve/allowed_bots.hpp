#pragma once

#include <set>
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

  /// Allows the bots of the league in `folder`, for playing its own games again. Throws InputError.
  void allow_league(const std::string& folder);
  /// Whether that was done for the league with this database, given as a real path.
  bool allows_league(const std::string& database) const { return leagues_.contains(database); }

  /// The games, each with its options and its bots.
  Json to_json() const;

 private:
  Games games_;
  /// Each bot with each game that it can be started for.
  std::vector<std::pair<const AnyGame*, std::string>> named_;
  LaunchOptions launch_;
  std::set<std::string> leagues_;
};

}  // namespace landgrab::serve
