// Which version of each team is marked.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/grading.hpp"

namespace landgrab {

inline constexpr std::string_view void_status = "void";

struct Selection {
  /// The versions that are marked, and the active references, by entrant.
  std::vector<BotVersion> players;
  /// At least one for each team, without results.
  std::vector<TeamMark> rows;
};

/// Takes the active versions, or with a deadline, each team's last one before that. Throws
/// InputError, also while a submission that could count has not been checked.
Selection select_versions(const League& league, const std::optional<std::string>& deadline_name,
                          double late_hours);

}  // namespace landgrab
