// A league's versions and results, as league/ fills them and show/ prints them.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/json.hpp"
#include "results/game_row.hpp"
#include "stats/strength_model.hpp"

namespace landgrab {

inline constexpr int max_league_versions = 2000;

/// One version of a league's bot. Its index among the versions is its entrant in the games.
struct BotVersion {
  enum class State {
    active,
    /// A later version of the same name took its place.
    replaced,
    retired,
  };

  std::string name;
  /// From 1.
  int number = 0;
  std::string team;
  /// The BOT string of a built-in bot, or "bots/HASH".
  std::string bot;
  /// In seconds since 1970.
  std::int64_t added = 0;
  State state = State::active;
  /// Whether it is one of the versions that fix the scale: those of the league's first run.
  bool is_anchor = false;
  /// The entrant of the version before it, or `nobody`.
  int parent = nobody;

  bool is_active() const { return state == State::active; }
  /// As in "mine@2".
  std::string label() const { return name + '@' + std::to_string(number); }
};

/// A submission in the inbox that did not become a version.
struct LeagueRefusal {
  std::string name;
  std::int64_t time = 0;
  std::string reason;
};

struct LeagueStanding {
  int entrant = 0;
  BotVersion version;
  std::int64_t games = 0;
  /// Seats in which it crashed, timed out or gave an invalid order.
  std::int64_t failures = 0;
  /// Meaningless if it has no games.
  Strength strength{};
};

struct LeagueReport {
  const GameInfo* game = nullptr;
  std::int64_t games = 0;
  bool is_running = false;
  /// Best first, by share or by rating as the game is won. Versions without games come last.
  std::vector<LeagueStanding> standings;
  /// Only those that no later submission has made good.
  std::vector<LeagueRefusal> refusals;
};

/// A version's results in the tournament of `league grade`.
struct LeagueMark {
  BotVersion version;
  std::int64_t games = 0;
  Estimate share{};
  Estimate score{};
  Estimate place{};
  std::int64_t wins = 0;
  std::int64_t failures = 0;
};

RatedGame rated_game(const GameRow& game, bool opens_block);

/// The JSON of `league show`, without the refusals, which are private to their teams.
Json to_json(const LeagueReport& report);
Json to_json(const LeagueRefusal& refusal);
/// A flat object, for a line of CSV.
Json to_json(const LeagueMark& mark, int rank);

}  // namespace landgrab
