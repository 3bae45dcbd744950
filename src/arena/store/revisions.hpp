// Each game's rules and each built-in bot have a revision, which rises when they would play a game
// differently. A run depends only on the revisions of what it plays.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match/any_game.hpp"

namespace landgrab {

/// Empty for an outside bot.
std::optional<int> bot_revision(const AnyGame& game, std::string_view bot);

/// The name of the setting that holds a built-in bot's revision, such as "revision of champion".
std::string revision_setting(const BotInfo& bot);

/// The built-in bots among `bots`, each once, whatever its parameters.
std::vector<const BotInfo*> built_in_among(const AnyGame& game,
                                           const std::vector<std::string>& bots);

/// Changes the fixture so that it plays as it did under that revision of the rules. Returns whether
/// today's rules would have played it differently.
bool restore_rules(const GameInfo& game, int revision, Fixture& fixture);

}  // namespace landgrab
