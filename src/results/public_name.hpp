#pragma once

#include <string>
#include <string_view>

#include "match/any_game.hpp"

namespace landgrab {

/// Whether a BOT string is a built-in bot that reads no file, so that it is safe to show and to
/// play.
bool names_no_file(const AnyGame& game, std::string_view bot);

/// What to call a bot that was given no name: a built-in bot's name, or else the name of its file
/// or folder, as "mine.py" for "python3 /home/me/mine.py --depth 3".
std::string public_name(const AnyGame& game, std::string_view bot);

}  // namespace landgrab
