#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "replay/position.hpp"
#include "serve/allowed_bots.hpp"
#include "serve/folder.hpp"
#include "serve/http.hpp"
#include "serve/live_game.hpp"
#include "serve/recent_items.hpp"
#include "serve/replay_stream.hpp"

namespace landgrab::serve {

/// The server's routes. viewer/src/app/types.d.ts describes their answers.
class Api {
 public:
  /// Throws InputError.
  Api(Games games, const std::string& folder, AllowedBots allowed_bots);

  /// The routes refer to this object, which must outlive them.
  std::vector<Route> routes();

 private:
  std::string library(const Json& asked);
  std::string start_game(const Json& asked);
  std::string give_order(const Json& asked);
  std::string stop_game(const Json& asked);
  std::string open_replay(const Json& asked);
  std::string replay_update(const Json& asked);
  std::string find_position(const Json& asked);
  std::string study_position(const Json& asked);
  std::string tournament(const Json& asked);
  std::string tournament_game(const Json& asked);
  std::string league(const Json& asked);
  std::string league_game(const Json& asked);

  std::string file_in(const Json& asked) const;
  std::shared_ptr<LiveGame> game_in(const Json& asked);
  ReplaySource source_in(const Json& asked);
  std::int64_t start(const AnyGame& game, Fixture fixture);
  /// Finds the replay of a stored game, or else has `admit` check its fixture and plays it again.
  std::string stored_game(const std::string& database, std::int64_t number,
                          const std::function<void(const AnyGame&, Fixture&)>& admit);

  Games games_;
  Folder folder_;
  AllowedBots allowed_bots_;
  RecentItems<LiveGame> live_games_{"game", 12, RecentItems<LiveGame>::WhenFull::refuse};
  /// A page whose stream was stopped opens another, from the turn that it had reached.
  RecentItems<ReplayStream> replay_streams_{"replay", 8,
                                            RecentItems<ReplayStream>::WhenFull::stop_one};
  /// Held by whatever may open a database, because closing its file anywhere in the process
  /// drops SQLite's locks on it.
  std::mutex databases_;
};

}  // namespace landgrab::serve
