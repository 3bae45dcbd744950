// Which version of each team is marked.

#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/deadlines.hpp"
#include "course/grading.hpp"

namespace landgrab {

inline constexpr std::string_view void_status = "void";
/// The `seconds_late` of a team whose version came too late to count, at a time that is not known.
inline constexpr std::int64_t unknown_lateness = -1;

struct Selection {
  /// The versions that are marked, and the active references, by entrant.
  std::vector<BotVersion> players;
  /// At least one for each team, without results.
  std::vector<TeamMark> rows;
};

/// Takes the active versions, or with a deadline, each team's last one before that. Throws
/// InputError, also while a submission that could count has not been checked, or has only a
/// download's time.
Selection select_versions(const League& league, const std::optional<std::string>& deadline_name,
                          double late_hours);

/// By team, the version that the deadline takes as things stand, with no lateness accepted. A check
/// that is still to come may change that.
std::map<std::string, std::optional<BotVersion>> marked_versions(const League& league,
                                                                 const Deadline& deadline);

}  // namespace landgrab
