// The game `custom`, whose rules are another program. docs/other-games.md describes it.

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "match/any_game.hpp"

namespace landgrab::custom {

inline constexpr std::string_view game_name = "custom";

/// The text that was given or stored for a flag, or "". The value of --referee-option is a command
/// line with a word for each option.
using FlagValues = std::function<std::string(const std::string& flag)>;

/// One of `games`, or else the custom game that the flags of `AnyGame::definition` describe. It
/// lasts as long as the process, and starts nothing until it plays. Without --referee it can only
/// read replays. Throws InputError.
const AnyGame& defined_game(Games games, std::string_view name, const FlagValues& flags = {});

/// The same game, with the files in any referee's command named so that it starts from any folder.
const AnyGame& with_absolute_paths(const AnyGame& game);

}  // namespace landgrab::custom
