#include "course/corrections.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>

#include "arena/store/stored_bots.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "course/roster.hpp"
#include "league/names.hpp"

namespace landgrab {

Json to_json(const LogEntry& entry) {
  return {{"time", entry.time},
          {"user", entry.user},
          {"action", entry.action},
          {"what", entry.what},
          {"why", entry.why}};
}

std::vector<LogEntry> log_of(const League& league) {
  const Database database = league.read();
  std::vector<LogEntry> entries;
  for (Statement query(database, "SELECT * FROM log ORDER BY id"); query.step();) {
    entries.push_back(
        {query.integer(1), query.text(2), query.text(3), query.text(4), query.text(5)});
  }
  return entries;
}

std::string set_void(const League& league, const std::string& team, bool is_void,
                     std::string_view why) {
  const LeagueLock turn(league, "versions");
  std::string name = find_team(league, team);
  if (league.is_void(name) == is_void) {
    throw InputError("the team {} is {}", quote(name), is_void ? "void already" : "not void");
  }
  league.write([&](const Database& database) {
    Statement(database,
              is_void ? "INSERT INTO voided VALUES (?)" : "DELETE FROM voided WHERE team = ?")
        .with(name)
        .step();
    log_change(database, is_void ? "void" : "restore", name, why);
  });
  return name;
}

void rename_in_league(const League& league, const std::string& old_name,
                      const std::string& new_name, std::string_view why, const Notify& notify) {
  const std::string to = checked_name("name", new_name);
  // A run knows its entrants by their labels.
  const LeaguePause pause(league, notify);
  const LeagueLock turn(league, "versions");
  std::vector<BotVersion> versions = league.versions();
  std::vector<std::string> known = league.teams();
  for (const BotVersion& version : versions) known.push_back(version.name);
  const auto from = spelling_among(known, old_name);
  if (!from) throw InputError("the league has no team or bot {}", quote(old_name));
  std::erase(known, *from);
  if (const auto taken = spelling_among(known, to)) {
    throw InputError("the league has a {} already: `landgrab league move` joins a bot to a team",
                     quote(*taken));
  }
  league.write([&](const Database& database) {
    constexpr const char* relabel =
        "UPDATE entrants SET label = (SELECT ?2 || '@' || version FROM versions"
        " WHERE entrant = id) WHERE id IN (SELECT entrant FROM versions WHERE name = ?1)";
    for (const char* change : {
             relabel,
             "UPDATE versions SET name = ?2 WHERE name = ?1",
             "UPDATE submissions SET name = ?2 WHERE name = ?1",
             "UPDATE versions SET team = ?2 WHERE team = ?1",
             "UPDATE students SET team = ?2 WHERE team = ?1",
             "UPDATE OR REPLACE deadlines SET team = ?2 WHERE team = ?1",
             "UPDATE OR REPLACE voided SET team = ?2 WHERE team = ?1",
             "UPDATE graded SET team = ?2 WHERE team = ?1",
             "UPDATE renames SET new = ?2 WHERE new = ?1",
             "INSERT OR REPLACE INTO renames VALUES (?1, ?2)",
         }) {
      Statement(database, change).with(*from, to).step();
    }
    log_change(database, "rename", fmt::format("{} to {}", *from, to), why);
  });
  for (BotVersion& version : versions) {
    if (version.name != *from || !is_stored_bot(version.bot)) continue;
    const std::string before = version_precomp(league.folder(), version);
    version.name = to;
    std::error_code absent;  // A player that finds nothing there computes it again.
    std::filesystem::rename(before, version_precomp(league.folder(), version), absent);
  }
}

void move_to_team(const League& league, const std::string& name, const std::string& team,
                  std::string_view why) {
  const LeagueLock turn(league, "versions");
  const BotVersion last = league.find(name).back();
  const std::string to = spelling_among(league.teams(), team).value_or(checked_name("team", team));
  for (const std::string& either : {last.team, to}) {
    if (league.is_void(either)) {
      throw InputError("the team {} is void: restore it first", quote(either));
    }
  }
  league.write([&](const Database& database) {
    Statement(database, "UPDATE versions SET team = ? WHERE name = ?").with(to, last.name).step();
    log_change(database, "move", fmt::format("{} from {} to {}", last.name, last.team, to), why);
  });
}

}  // namespace landgrab
