#include "bots/bttc/grandmaster/prospects.hpp"

#include "bots/bttc/ascii_board.hpp"
#include "bttc/rollout.hpp"
#include "bttc/start.hpp"
#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

State middle_game(Random& random) {
  Rollout game(State::opening(draw_starts(StartMode::random, random.between(2, 4), random)), 1);
  game.play(random.between(5, 120));
  return game.state();
}

Ray slow_ray(const State& state, Cell cell, int direction) {
  Ray ray;
  const auto next_is_in = [&](const Bitboard& cells) {
    const Cell next = ahead_of(cell, direction, 1 + ray.neutral + ray.wall);
    return on_grid(next) && cells.has(next);
  };
  while (next_is_in(state.neutral)) ++ray.neutral;
  while (next_is_in(state.owned[0])) ++ray.wall;
  return ray;
}

TEST(Prospects, HaveTheRaysAndWalledCellsOfACellByCellWalk) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Board board(middle_game(random));
    const Prospects prospects(board, 0);
    for (int sample = 0; sample < 50; ++sample) {
      const Cell cell{random.below(width), random.below(height)};
      std::array<bool, 2> has_wall{};
      for (int direction = 0; direction < 4; ++direction) {
        const Ray slow = slow_ray(board.state, cell, direction);
        const Ray ray = board.ray(0, cell, direction);
        RC_ASSERT(ray.neutral == slow.neutral && ray.wall == slow.wall);
        has_wall[direction % 2] |= slow.wall > 0;
      }
      RC_ASSERT(prospects.walled.has(cell) ==
                (board.state.neutral.has(cell) && has_wall[0] && has_wall[1]));
    }
  }));
}

TEST(Prospects, HaveTheMeanOfTheWalledCells) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Board board(middle_game(random));
    const Prospects prospects(board, 0);
    Cell sum;
    for (int index = 0; index < area; ++index) {
      const Cell cell{index % width, index / width};
      if (prospects.walled.has(cell)) sum = {sum.x + cell.x, sum.y + cell.y};
    }
    const int count = prospects.walled_count;
    const Cell mean = count > 0 ? Cell{sum.x / count, sum.y / count} : board.state.players[0].pawn;
    RC_ASSERT(prospects.walled_centre == mean);
  }));
}

TEST(Prospects, FindTheLoopThatACornerClosesAndTheRaidOnIt) {
  const Board board(board_of(2, {"",              //
                                 ".000000",       //
                                 ".0.........B",  //
                                 ".0",            //
                                 ".000A"}));
  const Prospects prospects(board, 0);
  const Loops& east_then_north = prospects.loops[0][1];
  EXPECT_EQ(east_then_north.soonest.fill, 6);
  EXPECT_EQ(east_then_north.soonest.steps, 3);
  EXPECT_EQ(east_then_north.largest.fill, 10);
  EXPECT_EQ(east_then_north.largest.steps, 6);
  EXPECT_EQ(east_then_north.largest.raid, 5);
  EXPECT_EQ(prospects.loops[0][0].largest.fill, 0);
}

}  // namespace
}  // namespace landgrab::bttc
