// A league's versions and results, as league/ fills them and show/ prints them.

#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/json.hpp"
#include "results/game_row.hpp"
#include "stats/strength_model.hpp"

namespace landgrab {

inline constexpr int max_league_versions = 10'000;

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
  int entrant = nobody;
  std::string note;
  /// Whether it is staff's, and so plays but gets no mark.
  bool is_reference = false;
  /// Whether its team's games do not count.
  bool is_void = false;
  /// Of a built-in bot, when it was added.
  int revision = 1;
  /// Of an outside bot: the digest of the Runtime on which it last passed its entry check.
  std::string runtime;
  /// When it was retired, or 0 if that is not known.
  std::int64_t retired = 0;

  bool is_active() const { return state == State::active && !is_void; }
  /// As in "mine@2".
  std::string label() const { return name + '@' + std::to_string(number); }
};

/// A submission that did not become a version.
struct LeagueRefusal {
  std::string name;
  std::int64_t time = 0;
  std::string reason;
};

struct LeagueStanding {
  BotVersion version;
  std::int64_t games = 0;
  /// Seats in which it crashed, timed out, gave an invalid order or reported an exception.
  std::int64_t failures = 0;
  /// Meaningless if it has no games.
  Strength strength{};
  /// Among the active versions, from 1, and the range of ranks that its games leave open. All are 0
  /// unless it is active and has games.
  int rank = 0;
  int best_rank = 0;
  int worst_rank = 0;
  /// The means of the figures that the bot reported.
  std::map<std::string, double> figures;
};

struct LeagueReport {
  const GameInfo* game = nullptr;
  /// Without those of void teams.
  std::int64_t games = 0;
  bool is_running = false;
  /// Best first, by share or by rating as the game is won. Versions without games come last.
  std::vector<LeagueStanding> standings;
  /// Only those that no later submission has made good.
  std::vector<LeagueRefusal> refusals;
};

/// Whether one of the game's versions is void. `versions` are by entrant.
bool is_void(const GameRow& game, std::span<const BotVersion> versions);

RatedGame rated_game(const GameRow& game, bool opens_block);

/// The JSON of `league show`, without the refusals, which are private to their teams.
Json to_json(const LeagueReport& report);
Json to_json(const LeagueRefusal& refusal);
Json to_json(const LeagueStanding& standing);
/// Adds `key` and `key`_ci95 to a row. Unless `is_known`, they hold nulls.
void put_estimate(Json& row, const std::string& key, const Estimate& estimate, bool is_known);

}  // namespace landgrab
