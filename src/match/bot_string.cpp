#include "match/bot_string.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

std::optional<std::size_t> built_in_index(std::span<const BotInfo> bots, std::string_view text) {
  const std::string_view name = trimmed(text.substr(0, text.find(':')));
  for (std::size_t index = 0; index < bots.size(); ++index) {
    if (equal_ignoring_case(bots[index].name, name)) return index;
  }
  return std::nullopt;
}

std::optional<BuiltInChoice> find_built_in(std::span<const BotInfo> bots, std::string_view text) {
  const auto index = built_in_index(bots, text);
  if (!index) return std::nullopt;
  Settings settings(bots[*index].parameters);
  try {
    const std::size_t colon = text.find(':');
    if (colon != std::string_view::npos) settings.set_list(text.substr(colon + 1));
  } catch (const InputError& error) {
    throw InputError("bot {}: {}", quote(text), error.what());
  }
  return BuiltInChoice{*index, std::move(settings)};
}

std::optional<std::string> sparring_bot(std::span<const BotInfo> bots, int seat) {
  // A game lists its bots from the simplest, and the first stands still.
  return bots.size() > 2 ? std::optional(bots[1 + seat % 2].name) : std::nullopt;
}

std::string names_of(std::span<const BotInfo> bots) {
  std::string names;
  for (const BotInfo& bot : bots) names += (names.empty() ? "" : ", ") + bot.name;
  return names;
}

}  // namespace landgrab
