#pragma once

#include <string>

#include "core/game.hpp"
#include "match/result.hpp"
#include "replay/replay_reader.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// A heading with the seed, the table of players, and what went wrong for any of them.
/// `turns_are_days` holds for Voronoi, unless the game began from a position.
std::string result_text(const GameInfo& game, const Result& result, const Terminal& terminal,
                        bool turns_are_days = false);

/// Only what went wrong: each failure, warning and first error, with the bot's own output.
std::string player_failures_text(const Result& result, bool turns_are_days = false);

/// What happened in the replay's current turn, and what the bots said.
std::string turn_text(const ReplayReader& replay);

}  // namespace landgrab
