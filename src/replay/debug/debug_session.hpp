#pragma once

#include <optional>
#include <string>
#include <vector>

#include "match/launch.hpp"
#include "replay/seat_input.hpp"

namespace landgrab {

/// Runs one seat's bot again on a recorded game: with its seed, on this terminal, and with no
/// clock. docs/debugging.md describes it.
struct DebugSession {
  /// Throws InputError, and then no bot has been started.
  void run(Games games, const TextSink& report) const;

  std::string replay_path;
  int seat = 0;
  /// The BOT string. By default the recorded one, if the user has run that before.
  std::optional<std::string> bot;
  /// The turn at which a debugger stops the bot.
  std::optional<int> turn;
  /// The words to put in front of the bot's command, such as gdb and --args.
  std::vector<std::string> under;
  LaunchOptions launch{};
};

}  // namespace landgrab
