// The database's format. docs/database.md describes it.

#pragma once

#include <string_view>

#include "io/query_pairs.hpp"

namespace landgrab {

inline constexpr int database_id = landgrab_application_id;
inline constexpr int database_version = 1;

// A game's seats are columns of one row, which keeps its transaction small. The view `seats` has a
// row for each seat, which is easier to query.
inline constexpr std::string_view database_schema = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE variants (id INTEGER PRIMARY KEY, options TEXT NOT NULL);
CREATE TABLE entrants (id INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE, bot TEXT NOT NULL);
CREATE TABLE files (bot TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL);
CREATE TABLE games (
  number INTEGER PRIMARY KEY, round INTEGER NOT NULL, variant INTEGER NOT NULL REFERENCES variants,
  seed INTEGER NOT NULL, turns INTEGER NOT NULL, ending TEXT NOT NULL, fingerprint INTEGER,
  has_replay INTEGER NOT NULL,
  entrant0 INTEGER REFERENCES entrants, score0 INTEGER, mean_ms0 REAL, max_ms0 REAL,
  entrant1 INTEGER REFERENCES entrants, score1 INTEGER, mean_ms1 REAL, max_ms1 REAL,
  entrant2 INTEGER REFERENCES entrants, score2 INTEGER, mean_ms2 REAL, max_ms2 REAL,
  entrant3 INTEGER REFERENCES entrants, score3 INTEGER, mean_ms3 REAL, max_ms3 REAL);
CREATE TABLE troubles (
  game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, status TEXT NOT NULL,
  turn INTEGER NOT NULL, detail TEXT NOT NULL, stderr TEXT NOT NULL, errors INTEGER NOT NULL,
  first_error TEXT NOT NULL, PRIMARY KEY (game, seat));
CREATE VIEW seats AS
  SELECT game, seat, label, score, coalesce(status, 'ok') AS status, mean_ms, max_ms FROM (
    SELECT number AS game, 0 AS seat, entrant0 AS entrant, score0 AS score, mean_ms0 AS mean_ms,
           max_ms0 AS max_ms FROM games
    UNION ALL SELECT number, 1, entrant1, score1, mean_ms1, max_ms1 FROM games
    UNION ALL SELECT number, 2, entrant2, score2, mean_ms2, max_ms2 FROM games
    UNION ALL SELECT number, 3, entrant3, score3, mean_ms3, max_ms3 FROM games)
  JOIN entrants ON id = entrant LEFT JOIN troubles USING (game, seat);
)";

/// Tables that not every release wrote. A writer adds them, and a reader does without them.
inline constexpr std::string_view optional_tables = R"(
CREATE TABLE IF NOT EXISTS positions (
  variant INTEGER PRIMARY KEY REFERENCES variants, path TEXT NOT NULL, board TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS setbacks (game INTEGER PRIMARY KEY REFERENCES games, counts TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS figures (
  game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL,
  value REAL NOT NULL, PRIMARY KEY (game, seat, name)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS warnings (
  entrant INTEGER NOT NULL REFERENCES entrants, text TEXT NOT NULL, seats INTEGER NOT NULL,
  first_game INTEGER NOT NULL, PRIMARY KEY (entrant, text));
CREATE TABLE IF NOT EXISTS times (
  entrant INTEGER PRIMARY KEY REFERENCES entrants, seats INTEGER NOT NULL, cpu_ms REAL NOT NULL,
  cpu_max_ms REAL NOT NULL, wait_ms REAL NOT NULL, wait_max_ms REAL NOT NULL,
  cut_short INTEGER NOT NULL);
)";

/// With a revision after it, the setting that holds the first game under that revision of the
/// rules.
inline constexpr std::string_view rules_setting_prefix = "first game of rules revision ";

/// It is there if the referee was found to ignore the seed.
inline constexpr std::string_view seed_ignored_setting = "seed ignored";

/// A league's database, inside the league's folder.
inline constexpr std::string_view league_database_name = "league.db";

}  // namespace landgrab
