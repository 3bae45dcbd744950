// How a bot becomes a version of a league: it is copied, and must then pass a short game.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "league/league.hpp"
#include "league/locks.hpp"

namespace landgrab {

struct AddedVersion {
  BotVersion version;
  /// False if the name's last version has the same contents.
  bool is_new = false;
  std::vector<std::string> warnings;
};

struct LeagueEntry {
  std::string name;
  std::string bot;
  /// By default, the team of the name's last version, or else the name.
  std::optional<std::string> team;
  std::string note;
  /// A name that is a reference stays one.
  bool is_reference = false;
  /// Whether the name's earlier versions go on playing.
  bool keeps_earlier = false;
  /// For a team's own submission: when it was handed in. A submission cannot replace a reference or
  /// a later version, and cannot make a retired version play again.
  std::optional<std::int64_t> submitted;
  /// Called in the transaction that stores the outcome.
  std::function<void(const Database&, const AddedVersion&)> on_saved;
  /// As in LaunchOptions.
  std::function<void()> check_cancelled;
};

/// The bot is at fault. The texts are for its authors, and hold none of the staff's paths.
class BotRefused : public InputError {
 public:
  explicit BotRefused(const std::string& reason, std::string all_output = "")
      : InputError("{}", reason), output(std::move(all_output)) {}

  /// The whole traceback or compiler output.
  std::string output;
};

/// Throws InputError if it is too long.
void check_note(std::string_view note);

/// Throws BotRefused, or any other error if the fault is not the bot's, and then leaves the league
/// as it was. Any number of threads and processes may add at once.
AddedVersion add_version(const League& league, const LeagueEntry& entry);

/// Makes each active built-in bot that has changed into its name's next version.
void renew_built_in_bots(const League& league, const Notify& notify);

/// Repeats the entry check of each of these outside bots that has not passed it on the present
/// Runtime, and throws InputError if one now fails. Returns that runtime's digest.
std::string check_runtime(const League& league, const std::vector<BotVersion>& versions,
                          const Notify& notify);

/// Thrown in place of storing a game that a change of the Runtime may have spoiled.
struct RuntimeChanged : std::exception {};

/// Makes a run with these options throw RuntimeChanged if a bot fails, and the digest is no longer
/// that of the present runtime.
void watch_runtime(RunOptions& options, const std::string& digest);

}  // namespace landgrab
