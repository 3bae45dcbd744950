#include "bots/bttc/elbow.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "bots/bttc/ascii_board.hpp"
#include "bots/bttc/minimax.hpp"
#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

Trial elbow_with(double cells, double efficiency, double next, double last, const State& state) {
  return {elbow_bot(),
          fmt::format("cells={},efficiency={},voronoi_next={},voronoi_last={}", cells, efficiency,
                      next, last),
          state};
}

TEST(Elbow, AimsOnlyAtCellsThatItReachesFirst) {
  Trial trial = elbow_with(1, 0, 0, 0, board_of(3, {"A........B"}, '2'));
  trial.ask();
  EXPECT_EQ(trial.target(), (Cell{4, 0}));
}

TEST(Elbow, GoesAlongXOrYFirst) {
  EXPECT_EQ(elbow_with(1, 0, 0, 0,
                       board_of(3,
                                {"A..",  //
                                 "22.",  //
                                 "22."},
                                '2'))
                .walk(4),
            "EESS");
  EXPECT_EQ(elbow_with(1, 0, 0, 0,
                       board_of(3,
                                {"A22",  //
                                 ".22",  //
                                 "..."},
                                '2'))
                .walk(4),
            "SSEE");
}

const std::vector<std::string> small_fill_or_long_line{
    "0002222222222222",  //
    "0.02222222222222",  //
    "0.A.............",
};

TEST(Elbow, WeighsCellsAgainstEfficiency) {
  EXPECT_EQ(elbow_with(1, 0, 0, 0, board_of(3, small_fill_or_long_line, '2')).walk(1), "E");
  EXPECT_EQ(elbow_with(0, 1, 0, 0, board_of(3, small_fill_or_long_line, '2')).walk(1), "W");
}

TEST(Elbow, HasOtherCoefficientsForFourPlayers) {
  const char* parameters =
      "cells=1,efficiency=0,voronoi_next=0,voronoi_last=0,cells_4=0,efficiency_4=1,voronoi_next_4="
      "0,voronoi_last_4=0";
  EXPECT_EQ(Trial(elbow_bot(), parameters, board_of(3, small_fill_or_long_line, '2')).walk(1), "E");
  EXPECT_EQ(Trial(elbow_bot(), parameters, board_of(4, small_fill_or_long_line, '2')).walk(1), "W");
}

TEST(Elbow, StepsFirstTowardsTheRivalForTheVoronoiOfTheNextCell) {
  const State state = board_of(3, {"......A.........B"}, '2');
  EXPECT_EQ(elbow_with(0.1, 0, 0, 0, state).walk(1), "W");
  EXPECT_EQ(elbow_with(0.1, 0, 1, 0, state).walk(1), "E");
}

TEST(Elbow, EndsNearTheRivalForTheVoronoiOfTheLastCell) {
  Trial trial = elbow_with(0.1, 0, 0, 1, board_of(3, {"......A.........B"}, '2'));
  trial.ask();
  EXPECT_EQ(trial.target(), (Cell{10, 0}));
}

TEST(Elbow, KeepsItsTargetUntilDoneOrAnyoneGoesBack) {
  const State start = board_of(3, {"...A...."}, '2');
  Trial steady = elbow_with(1, 0, 0, 0, start);
  Trial rewound = elbow_with(1, 0, 0, 0, start);
  for (Trial* trial : {&steady, &rewound}) {
    EXPECT_EQ(trial->walk(1), "E");
    trial->give(1, {6, 0});
    trial->give(1, {5, 0});
  }
  EXPECT_EQ(steady.walk(4), "EEEW");
  rewound.state.round = 1;
  EXPECT_EQ(rewound.walk(1), "W");
}

TEST(Elbow, DropsARectangleThatAnEnemyHasSpoilt) {
  const State start = board_of(3,
                               {"00000000000",  //
                                "0.........0",  //
                                "0.........0",  //
                                "0.........A......"},
                               '2');
  Trial intact = elbow_with(0, 1, 0, 0, start);
  EXPECT_EQ(intact.walk(9), "WWWWWWWWW");
  EXPECT_EQ(intact.state.players[0].score, start.players[0].score + 27);

  Trial spoilt = elbow_with(0, 1, 0, 0, start);
  spoilt.walk(1);
  ASSERT_EQ(spoilt.target(), (Cell{1, 3}));
  spoilt.give(1, {5, 1});
  spoilt.walk(1);
  EXPECT_NE(spoilt.target(), (Cell{1, 3}));
}

TEST(Elbow, LooksForAMoreEfficientElbowWhileClosing) {
  // The rival reaches the far wall first, so only the small room can be closed, until it leaves.
  Trial trial = elbow_with(0, 1, 0, 0,
                           board_of(3,
                                    {"2000000000222",  //
                                     "20.......0222",  //
                                     "20.......0222",  //
                                     "20.......0222",  //
                                     "20....0..0222",  //
                                     "20....0..0222",  //
                                     "B0.......A222"},
                                    '2'));
  trial.walk(1);
  const Cell modest = trial.target();
  trial.state.players[1].pawn = {30, 15};
  trial.walk(1);
  EXPECT_EQ(trial.target(), (Cell{2, 6}));
  EXPECT_NE(modest, (Cell{2, 6}));
}

TEST(Elbow, WithNothingToReachFirstGoesToTheNearestCellByVoronoi) {
  State state = board_of(3, {"2.2A2......"}, '2');
  state.players[1].pawn = state.players[2].pawn = state.players[0].pawn;
  ASSERT_EQ(voronoi_count(state, 0, state.players[0].pawn), 0);
  EXPECT_EQ(Trial(elbow_bot(), "", state).walk(1), "E");
  state = board_of(3, {"22.A2......"}, '2');
  state.players[1].pawn = state.players[2].pawn = state.players[0].pawn;
  EXPECT_EQ(Trial(elbow_bot(), "", state).walk(1), "W");
}

TEST(Elbow, HandsADuelOverToMinimax) {
  const State state = board_of(2, {"", "", "", "......A", "", "", "", "..............B"});
  const std::string searched = Trial(minimax_bot(), "", state).walk(12);
  EXPECT_EQ(Trial(elbow_bot(), "", state).walk(12), searched);
  EXPECT_NE(Trial(elbow_bot(), "duel=0", state).walk(12), searched);
}

}  // namespace
}  // namespace landgrab::bttc
