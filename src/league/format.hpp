// The tables that a league adds to a database of games. docs/league.md describes them.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "arena/store/database.hpp"

namespace landgrab {

inline constexpr int league_format_version = 2;

using SettingRows = std::map<std::string, std::string>;
using LeagueWrite = std::function<void(const Database&)>;

/// Runs `write` in one transaction, which is on the disk when this returns.
void write_league(const std::string& path, const LeagueWrite& write);

SettingRows read_settings(const Database& database);
void write_setting(const Database& database, std::string_view name, std::string_view value);

void create_league_tables(const Database& database);
/// Brings an earlier format to the present one.
void migrate_league(const Database& database);

/// Adds an entry to the league's log, with the time and the user.
void log_change(const Database& database, std::string_view action, std::string_view what,
                std::string_view why = "");

/// In seconds since 1970.
std::int64_t time_now();

}  // namespace landgrab
