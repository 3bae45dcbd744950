#include "bttc/state.hpp"

#include <gtest/gtest.h>

namespace landgrab::bttc {
namespace {

using Picture = std::vector<std::string>;

/// Sets up the grid's top left corner as pictured, steps the pawns, and pictures the corner again.
Picture after_step(Picture picture, std::array<Cell, 2> pawns, PerSeat<Cell> targets) {
  std::string cells(area, '.');
  for (std::size_t y = 0; y < picture.size(); ++y) {
    cells.replace(y * width, picture[y].size(), picture[y]);
  }
  State state = State::opening(pawns);
  state.set_board(cells);
  state.step(targets);
  for (std::size_t y = 0; y < picture.size(); ++y) {
    picture[y] = state.board().substr(y * width, picture[y].size());
  }
  return picture;
}

constexpr Cell far_away{30, 15};

TEST(Surround, TakesAClosedRegion) {
  EXPECT_EQ(after_step({"0000",  //
                        "0..0",  //
                        "00.0"},
                       {{{1, 2}, far_away}}, {{{2, 2}, far_away}}),
            (Picture{"0000",  //
                     "0000",  //
                     "0000"}));
}

TEST(Surround, LeaksThroughACorner) {
  EXPECT_EQ(after_step({"0000",  //
                        "0..0",  //
                        "00.."},
                       {{{1, 2}, far_away}}, {{{2, 2}, far_away}}),
            (Picture{"0000",  //
                     "0..0",  //
                     "000."}));
}

TEST(Surround, IsSpoiltByAnEnemyCellOnADiagonal) {
  EXPECT_EQ(after_step({"1000",  //
                        "0..0",  //
                        "00.0"},
                       {{{1, 2}, far_away}}, {{{2, 2}, far_away}}),
            (Picture{"1000",  //
                     "0..0",  //
                     "0000"}));
}

TEST(Surround, IsSpoiltByACellTakenInTheSameRound) {
  EXPECT_EQ(after_step({"0000",  //
                        "0..0",  //
                        "00.0"},
                       {{{1, 2}, {0, 1}}}, {{{2, 2}, {1, 1}}}),
            (Picture{"0000",  //
                     "01.0",  //
                     "0000"}));
}

TEST(Surround, DoesNotUseTheBorderAsAWall) {
  EXPECT_EQ(after_step({".0",  //
                        ".0"},
                       {{{1, 1}, far_away}}, {{{0, 1}, far_away}}),
            (Picture{".0",  //
                     "00"}));
}

TEST(Step, GivesASharedCellToNobodyAndThenToWhoeverStays) {
  EXPECT_EQ(after_step({"0.1"}, {{{0, 0}, {2, 0}}}, {{{9, 9}, {0, 0}}}), Picture{"0.1"});
  EXPECT_EQ(after_step({"0.1"}, {{{1, 0}, {1, 0}}}, {{{0, 0}, {1, 0}}}), Picture{"011"});
}

}  // namespace
}  // namespace landgrab::bttc
