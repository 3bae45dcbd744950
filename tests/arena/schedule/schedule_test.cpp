#include <map>
#include <set>

#include "arena/experiment/tournament.hpp"
#include "arena/schedule/line_ups.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

Schedule schedule_of(int bots, int players, int variants, bool gauntlet) {
  return Tournament{std::vector<std::string>(bots), gauntlet}.schedule(players, variants, 7);
}

TEST(Schedule, GivesEveryBotEverySeatOnceOnEachSeed) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const int bots = random.between(2, max_entrants);
    const int players = random.between(2, 4);
    const Schedule schedule = schedule_of(bots, players, random.between(1, 25), false);
    const std::int64_t first = std::int64_t{random.below(most_games / bots)} * bots;
    std::set<std::pair<int, int>> seated;
    for (std::int64_t number = first; number < first + bots; ++number) {
      const Pairing game = schedule(number);
      RC_ASSERT(game.seed == schedule(first).seed && game.variant == schedule(first).variant);
      const std::set different(game.entrants.begin(), game.entrants.begin() + players);
      RC_ASSERT(std::ssize(different) == std::min(bots, players));
      for (int seat = 0; seat < players; ++seat) seated.emplace(game.entrants[seat], seat);
    }
    RC_ASSERT(std::ssize(seated) == bots * players);
    RC_ASSERT(schedule(first + bots).seed != schedule(first).seed);
  }));
}

TEST(Schedule, PlaysEveryOrderedLineUpInEveryVariantBeforeAnyTwice) {
  const Schedule schedule = schedule_of(6, 4, 5, false);
  constexpr int cycle = 6 * 5 * 4 * 3 * 5;
  std::set<std::pair<int, PerSeat<int>>> seen;
  for (int number = 0; number < cycle; ++number) {
    seen.emplace(schedule(number).variant, schedule(number).entrants);
  }
  EXPECT_EQ(seen.size(), cycle);
}

TEST(Schedule, LetsBotsMeetAboutEvenlyLongBeforeTheCycleEnds) {
  const Schedule schedule = schedule_of(12, 4, 1, false);
  std::map<int, int> meetings;
  for (int number = 0; number < 600; ++number) {  // Of 11880.
    const PerSeat<int> entrants = schedule(number).entrants;
    if (std::ranges::count(entrants, 0) == 0) continue;
    for (const int entrant : entrants) ++meetings[entrant];
  }
  for (int rival = 1; rival < 12; ++rival) EXPECT_NEAR(meetings[rival], 600.0 / 11, 14) << rival;
}

TEST(Schedule, PutsTheFirstBotOfAGauntletInEveryGameAndBalancesTheRest) {
  for (int players = 2; players <= 4; ++players) {
    for (int others = 1; others <= 6; ++others) {
      const Schedule schedule = schedule_of(others + 1, players, 3, true);
      const int block = others * players;
      std::map<std::pair<int, int>, int> seated;
      for (int number = 5 * block; number < 6 * block; ++number) {
        const Pairing game = schedule(number);
        EXPECT_EQ(game.block, 5);
        EXPECT_EQ(std::ranges::count(game.entrants, 0), 1);
        for (int seat = 0; seat < players; ++seat) ++seated[{game.entrants[seat], seat}];
      }
      EXPECT_EQ(seated.size(), (others + 1) * players);
      for (const auto& [who, times] : seated)
        EXPECT_EQ(times, who.first == 0 ? others : players - 1);
    }
  }
}

}  // namespace
}  // namespace landgrab
