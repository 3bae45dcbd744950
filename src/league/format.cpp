#include "league/format.hpp"

#include <ctime>

#include "process/command.hpp"

namespace landgrab {
namespace {

constexpr const char* tables_since_format_1 = R"(
CREATE TABLE versions (
  entrant INTEGER PRIMARY KEY REFERENCES entrants, name TEXT NOT NULL, version INTEGER NOT NULL,
  team TEXT NOT NULL, added INTEGER NOT NULL, state TEXT NOT NULL, anchor INTEGER NOT NULL,
  UNIQUE (name, version));
)";

constexpr const char* tables_since_format_2 = R"(
CREATE TABLE version_details (
  entrant INTEGER PRIMARY KEY REFERENCES entrants, note TEXT NOT NULL DEFAULT '',
  reference INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 1,
  runtime TEXT NOT NULL DEFAULT '', retired INTEGER NOT NULL DEFAULT 0);
CREATE TABLE voided (team TEXT PRIMARY KEY);
CREATE TABLE renames (old TEXT PRIMARY KEY, new TEXT NOT NULL);
CREATE TABLE log (
  id INTEGER PRIMARY KEY, time INTEGER NOT NULL, user TEXT NOT NULL, action TEXT NOT NULL,
  what TEXT NOT NULL, why TEXT NOT NULL);
CREATE TABLE students (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, team TEXT NOT NULL, columns TEXT NOT NULL);
CREATE TABLE deadlines (
  name TEXT NOT NULL, team TEXT NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (name, team));
CREATE TABLE submissions (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, source TEXT NOT NULL, digest TEXT NOT NULL,
  time INTEGER NOT NULL, modified INTEGER NOT NULL, note TEXT NOT NULL, outcome TEXT NOT NULL,
  entrant INTEGER REFERENCES entrants, detail TEXT NOT NULL);
CREATE INDEX submissions_by_name ON submissions (name, time);
CREATE TABLE gradings (
  name TEXT PRIMARY KEY, plan TEXT NOT NULL, formula TEXT NOT NULL, games TEXT NOT NULL,
  finished INTEGER NOT NULL);
CREATE TABLE graded (
  grading TEXT NOT NULL REFERENCES gradings, team TEXT NOT NULL,
  entrant INTEGER REFERENCES entrants, status TEXT NOT NULL, late INTEGER NOT NULL);
)";

// Format 1 had only the last outcome for each entry of the inbox, and no digest of its files.
constexpr const char* submissions_of_format_1 = R"(
INSERT INTO submissions
  SELECT NULL, name, file, '', time, 0, '', iif(refusal = '', 'accepted', 'refused'),
    (SELECT max(entrant) FROM versions WHERE name = old.name AND added <= time AND refusal = ''),
    refusal
  FROM old ORDER BY time;
DROP TABLE old;
)";

}  // namespace

void write_league(const std::string& path, const LeagueWrite& write) {
  const Database database(path, Database::Access::write);
  Statement commit(database, "COMMIT");
  database.execute("BEGIN IMMEDIATE");
  commit_after(database, commit, [&] { write(database); });
}

SettingRows read_settings(const Database& database) {
  SettingRows rows;
  for (Statement query(database, "SELECT name, value FROM settings"); query.step();) {
    rows[query.text(0)] = query.text(1);
  }
  return rows;
}

void write_setting(const Database& database, std::string_view name, std::string_view value) {
  Statement(database, "INSERT OR REPLACE INTO settings VALUES (?, ?)").with(name, value).step();
}

void create_league_tables(const Database& database) {
  database.execute(tables_since_format_1);
  database.execute(tables_since_format_2);
}

void migrate_league(const Database& database) {
  if (read_settings(database)["league"] != "1") return;
  database.execute("ALTER TABLE submissions RENAME TO old");
  database.execute(tables_since_format_2);
  database.execute(submissions_of_format_1);
  write_setting(database, "--sandbox", "on");
  write_setting(database, "league", "2");
  log_change(database, "upgrade",
             "format 1 to 2: outside bots are confined, and the folder is private");
}

void log_change(const Database& database, std::string_view action, std::string_view what,
                std::string_view why) {
  Statement(database, "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?)")
      .with(time_now(), environment_variable("USER"), action, what, why)
      .step();
}

std::int64_t time_now() { return std::time(nullptr); }

}  // namespace landgrab
