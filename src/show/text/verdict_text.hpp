#pragma once

#include <string>

#include "core/game.hpp"

namespace landgrab {

/// A comparison's verdict and its grounds, from its JSON.
std::string verdict_text(const GameInfo& game, const Json& finding, std::string_view new_bot,
                         std::string_view old_bot);

/// The values found, their check, and on the last line the BOT string alone.
std::string tuning_text(const GameInfo& game, const Json& tuning);

}  // namespace landgrab
