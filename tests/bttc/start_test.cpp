#include "bttc/start.hpp"

#include "bttc/bitboard.hpp"
#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

TEST(Start, TurnsPullsInAndRoundsInwards) {
  EXPECT_EQ(symmetric_starts({20, 5}, 4),
            (std::vector<Cell>{{20, 5}, {21, 12}, {14, 14}, {13, 7}}));
  EXPECT_EQ(symmetric_starts({0, 0}, 2), (std::vector<Cell>{{0, 0}, {34, 19}}));
  EXPECT_EQ(symmetric_starts({0, 0}, 4), (std::vector<Cell>{{8, 5}, {22, 0}, {26, 14}, {12, 19}}));
  EXPECT_EQ(symmetric_starts({17, 1}, 3), (std::vector<Cell>{{17, 1}, {24, 13}, {10, 13}}));
}

TEST(Start, FromEveryCellFitsAndMirrorsOppositeSeats) {
  for (int index = 0; index < area; ++index) {
    for (const int players : {2, 3, 4}) {
      const auto starts = symmetric_starts({index % width, index / width}, players);
      ASSERT_TRUE(std::ranges::all_of(starts, on_grid));
      for (int seat = 0; players != 3 && seat < players / 2; ++seat) {
        const Cell opposite{width - 1 - starts[seat].x, height - 1 - starts[seat].y};
        ASSERT_EQ(starts[seat + players / 2], opposite) << index;
      }
    }
  }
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
