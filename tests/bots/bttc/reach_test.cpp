#include "bots/bttc/reach.hpp"

#include "bttc/start.hpp"
#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

TEST(Reach, AgreesWithComparingEveryCellsDistances) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    State state = State::opening(draw_starts(StartMode::random, random.between(2, 4), random));
    state.players[1].alive = random.chance(0.8);
    const Cell from = random.chance(0.1) ? state.players[1].pawn : state.players[0].pawn;
    Bitboard expected;
    int count = 0;
    int nearest = width + height;
    const Cell probe{random.below(width), random.below(height)};
    state.neutral.for_each([&](Cell cell) {
      for (const Player& rival : std::span(state.players).subspan(1)) {
        if (rival.alive && distance(rival.pawn, cell) <= distance(from, cell)) return;
      }
      expected.add(cell);
      ++count;
      nearest = std::min(nearest, distance(probe, cell));
    });
    RC_ASSERT(reached_first(state, 0, from) == expected);
    RC_ASSERT(voronoi_count(state, 0, from) == count);
    RC_ASSERT(distance(probe, expected) == nearest);
  }));
}

}  // namespace
}  // namespace landgrab::bttc
