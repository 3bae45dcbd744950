// How staff mend a league, and the log of all that they did. Each function throws InputError.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "league/league.hpp"
#include "league/locks.hpp"

namespace landgrab {

struct LogEntry {
  std::int64_t time = 0;
  std::string user;
  std::string action;
  std::string what;
  std::string why;
};

Json to_json(const LogEntry& entry);

/// The oldest first.
std::vector<LogEntry> log_of(const League& league);

/// While a team is void, its games do not count, it plays no more, and it can add no version.
/// Returns the team's name.
std::string set_void(const League& league, const std::string& team, bool is_void,
                     std::string_view why);

/// Renames a team, a bot, or both if they have the same name. Submissions and rosters with the old
/// name go to the new one.
void rename_in_league(const League& league, const std::string& old_name,
                      const std::string& new_name, std::string_view why, const Notify& notify);

/// Gives a bot, with all its versions, to another team.
void move_to_team(const League& league, const std::string& name, const std::string& team,
                  std::string_view why);

}  // namespace landgrab
