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
  /// The BOT string.
  std::string bot;
  /// The turn at which a debugger stops the bot.
  std::optional<int> turn;
  /// The words to put in front of the bot's command, such as gdb and --args.
  std::vector<std::string> under;
  LaunchOptions launch{};
};

/// Whether the BOT string is a built-in bot, a file or folder here, or Python with a file here. Any
/// other command may have been put in a replay to do harm.
bool is_plain_bot(const AnyGame& game, const std::string& bot);

}  // namespace landgrab
