// Signatures pin the course of fixed games. If one changes, a rule or a bot has changed: undo that,
// or raise its revision, so that stored runs do not mix old games with new ones.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "core/text.hpp"
#include "match/fingerprint.hpp"

namespace landgrab {

struct PinnedGames {
  std::string options;
  std::vector<std::string> bots;
  /// They are played on the seeds from 1 to this.
  int seeds = 0;
  std::uint32_t signature = 0;
};

inline std::uint32_t signature_of(const AnyGame& game, const PinnedGames& games) {
  Fingerprint fingerprint;
  for (Seed seed = 1; seed <= games.seeds; ++seed) {
    const Result result = game.play({game.options().set_list(games.options), seed, games.bots},
                                    std::array<Spectator*, 1>{&fingerprint});
    for (const PlayerResult& player : result.players) EXPECT_EQ(player.detail, "");
  }
  return static_cast<std::uint32_t>(fingerprint.value());
}

/// `revisions` are those above 1 that the signatures belong to, by a bot's name or "rules". Also
/// fails if a built-in bot plays in none of the games.
inline void expect_signatures(std::string_view game_name,
                              const std::map<std::string, int>& revisions,
                              const std::vector<PinnedGames>& table) {
  const AnyGame& game = game_named(game_name);
  std::map<std::string, int> present{{"rules", game.info().rules_revision}};
  for (const BotInfo& bot : game.bots()) present[bot.name] = bot.revision;
  std::erase_if(present, [](const auto& entry) { return entry.second == 1; });
  ASSERT_EQ(present, revisions) << "these signatures are of other revisions";
  std::vector<std::string_view> covered;
  for (const PinnedGames& games : table) {
    EXPECT_EQ(signature_of(game, games), games.signature)
        << games.options << ' ' << testing::PrintToString(games.bots);
    for (const std::string& bot : games.bots) covered.push_back(split(bot, ':').front());
  }
  for (const BotInfo& bot : game.bots()) EXPECT_THAT(covered, testing::Contains(bot.name));
}

}  // namespace landgrab
