// How a bot becomes a version of a league: it is copied, and must then pass a short game.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "league/league.hpp"

namespace landgrab {

struct LeagueEntry {
  std::string name;
  std::string bot;
  /// By default, the team of the name's last version, or else the name.
  std::optional<std::string> team;
  /// Whether the name's earlier versions go on playing.
  bool keeps_earlier = false;
  /// Whether the same contents as the name's last version make that version active again.
  bool revives = true;
  /// Called once the files have been copied. It may throw to abandon the entry.
  std::function<void()> after_copy;
};

struct AddedVersion {
  BotVersion version;
  /// False if the name's last version has the same contents.
  bool is_new = false;
  std::vector<std::string> warnings;
};

/// The bot did not pass the entry check.
class FailedEntryCheck : public InputError {
 public:
  FailedEntryCheck(const std::string& reason, std::string bots_stderr)
      : InputError("{}", reason), last_stderr(std::move(bots_stderr)) {}

  std::string last_stderr;
};

/// Throws InputError, and then leaves the league as it was. Callers in any process take turns.
AddedVersion add_version(const League& league, const LeagueEntry& entry);

}  // namespace landgrab
