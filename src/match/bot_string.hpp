#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/bot.hpp"

namespace landgrab {

struct BuiltInChoice {
  /// Into the list of bots.
  std::size_t index = 0;
  Settings settings;
};

/// Which built-in bot a BOT string names, if any, without reading its parameters.
std::optional<std::size_t> built_in_index(std::span<const BotInfo> bots, std::string_view text);

/// Reads "name" or "name:parameter=value,...". Empty if no built-in bot has that name; throws
/// InputError if one has, and the parameters do not fit it.
std::optional<BuiltInChoice> find_built_in(std::span<const BotInfo> bots, std::string_view text);

/// One of the simplest built-in bots that move, if the game has any.
std::optional<std::string> sparring_bot(std::span<const BotInfo> bots, int seat);

/// "idle, random, fan".
std::string names_of(std::span<const BotInfo> bots);

}  // namespace landgrab
