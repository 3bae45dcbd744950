#pragma once

#include <string>

#include "core/game.hpp"
#include "match/result.hpp"
#include "replay/replay_reader.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// A heading with the seed, the table of players, and what went wrong for any of them.
std::string result_text(const GameInfo& game, const Result& result, const Terminal& terminal);

/// Only what went wrong: each failure, warning and first error, with the bot's own output. `turn`
/// is the game's word for a turn.
std::string player_failures_text(const Result& result, std::string_view turn = "turn");

/// What happened in the replay's current turn, and what the bots said.
std::string turn_text(const ReplayReader& replay);

}  // namespace landgrab
