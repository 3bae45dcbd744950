#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "league/league.hpp"

namespace landgrab {

/// Reads ISO 8601, as in "2026-12-01T23:59-05:00", and gives seconds since 1970. In place of the
/// offset there may be a zone, as in "2026-12-01 23:59 America/New_York". With neither, the zone is
/// this machine's. Throws InputError. It sets TZ for a moment, so no other thread may be running.
std::int64_t parse_time(std::string_view text);

/// A submission at the very second of its deadline is on time.
struct Deadline {
  std::string name;
  std::int64_t time = 0;
  /// By team.
  std::map<std::string, std::int64_t> extensions;

  /// An extension never ends before the deadline, even if that has moved since.
  std::int64_t time_for(const std::string& team) const;
};

/// The earliest first.
std::vector<Deadline> deadlines_of(const League& league);

// Each throws InputError.

Deadline find_deadline(const League& league, const std::string& name);
/// Makes or moves a deadline, or with `team`, that team's extension of it.
Deadline set_deadline(const League& league, const std::string& name, std::int64_t time,
                      const std::optional<std::string>& team, std::string_view why);

}  // namespace landgrab
