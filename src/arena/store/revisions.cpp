#include "arena/store/revisions.hpp"

#include <algorithm>

#include "match/bot_string.hpp"

namespace landgrab {

std::optional<int> bot_revision(const AnyGame& game, std::string_view bot) {
  const auto index = built_in_index(game.bots(), bot);
  return index ? std::optional(game.bots()[*index].revision) : std::nullopt;
}

std::string revision_setting(const BotInfo& bot) { return "revision of " + bot.name; }

std::vector<const BotInfo*> built_in_among(const AnyGame& game,
                                           const std::vector<std::string>& bots) {
  std::vector<const BotInfo*> found;
  for (const std::string& bot : bots) {
    const auto index = built_in_index(game.bots(), bot);
    if (index && std::ranges::count(found, &game.bots()[*index]) == 0) {
      found.push_back(&game.bots()[*index]);
    }
  }
  return found;
}

bool restore_rules(const GameInfo& game, int revision, Fixture& fixture) {
  if (revision == game.rules_revision) return false;
  if (revision > game.rules_revision || game.restore_rules == nullptr) return true;
  return game.restore_rules(
      revision, fixture.options, static_cast<int>(fixture.bots.size()),
      fixture.position ? std::nullopt : std::optional(fixture.referee_seed()));
}

}  // namespace landgrab
