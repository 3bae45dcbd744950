// The database's format. docs/database.md describes it.

#pragma once

#include <string_view>

namespace landgrab {

/// "land", in SQLite's application_id.
inline constexpr int database_id = 0x6c616e64;
inline constexpr int database_version = 1;

// A game's seats are columns of its row, so that its transaction writes a single page. The view
// gives the row for each seat that queries want.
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

}  // namespace landgrab
