#include "bttc/start.hpp"

#include <fmt/format.h>

#include "bttc/game.hpp"
#include "core/text.hpp"
#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

std::string start_text(Cell first, int players) {
  std::string text;
  for (const Cell cell : symmetric_starts(first, players))
    text += fmt::format("{}{}:{}", text.empty() ? "" : "/", cell.x, cell.y);
  return text;
}

TEST(Start, TurnsPullsInAndRoundsInwards) {
  EXPECT_EQ(start_text({20, 5}, 4), "20:5/21:12/14:14/13:7");
  EXPECT_EQ(start_text({17, 1}, 3), "17:1/24:13/10:13");
  // A real game of the contest.
  EXPECT_EQ(start_text({27, 4}, 4), "27:4/22:19/7:15/12:0");
  // The contest's rounding error makes these two differ.
  EXPECT_EQ(start_text({34, 19}, 2), "34:19/0:0");
  EXPECT_EQ(start_text({0, 0}, 2), "1:1/34:19");
}

TEST(Start, IsTheContestsFromEveryCell) {
  std::string table;
  for (const int players : {2, 3, 4})
    Bitboard::full().for_each([&](Cell first) { table += start_text(first, players) + '\n'; });
  // The checksum of the contest's 2,100 starts in this form.
  EXPECT_EQ(checksum(table), 0x67d8b755);
}

TEST(Start, OfAStoredGameIsRestored) {
  std::string table;
  for (const int players : {2, 3, 4}) {
    for (Seed seed = 0; seed < 5000; ++seed) {
      Settings options(BackToTheCode::info().options);
      ASSERT_FALSE(restore_start(2, options, players, seed));
      restore_start(1, options, players, seed);
      const State state = Referee(options, players, seed).state();
      for (int seat = 0; seat < players; ++seat)
        table += fmt::format("{} ", index_of(state.players[seat].pawn));
    }
  }
  // The checksum of the starts that release 0.2.0 draws from these seeds.
  EXPECT_EQ(checksum(table), 0xc2d1e5d1);
}

TEST(Start, RandomCellsDifferAndSameOnesDoNot) {
  Random random(3);
  for (int draw = 0; draw < 2000; ++draw) {
    const auto apart = draw_starts(StartMode::random, 4, random);
    for (const Cell cell : apart) ASSERT_EQ(std::ranges::count(apart, cell), 1);
    const auto together = draw_starts(StartMode::same, 3, random);
    ASSERT_EQ(std::ranges::count(together, together[0]), 3);
  }
}

}  // namespace
}  // namespace landgrab::bttc
