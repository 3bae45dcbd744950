// Training has its own code for a day and for a round, which a GPU can run. The engine is its twin.

#include <memory>

#include "../../training/games/bttc_round.hpp"
#include "../../training/games/voronoi_day.hpp"
#include "bttc/start.hpp"
#include "support/checks.hpp"
#include "voronoi/random_position.hpp"
#include "voronoi/state.hpp"

namespace landgrab {
namespace {

TEST(TrainingGames, PlayAVoronoiDayAsTheEngineDoes) {
  using namespace voronoi;
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Rules rules{.size = random.chance(0.1) ? 10 * random.between(7, 10)
                                                 : 10 * random.between(1, 3)};
    State state(rules, 2, random_armies(rules, random));
    const auto game = std::make_unique<TrainingGame>();
    const auto day = std::make_unique<TrainingDay>();
    game->size = rules.size;
    for (int seat = 0; seat < seats; ++seat) {
      for (const Unit& unit : state.armies()[seat]) {
        const int slot = seat * most_in_an_army + day->armies[seat]++;
        day->units[slot].place = {static_cast<float>(unit.x), static_cast<float>(unit.y)};
        day->is_alive[slot] = true;
      }
    }
    day->play(*game);
    Day record;
    state.finish_day({}, record);
    RC_ASSERT(day->losses == std::ssize(record.losses));
    for (int seat = 0; seat < seats; ++seat) {
      RC_ASSERT(day->cells[seat] == state.territory().cells[seat]);
      for (const Unit& unit : state.armies()[seat])
        RC_ASSERT(day->is_alive[seat * most_in_an_army + unit.id - 1]);
    }
  }));
}

TEST(TrainingGames, PlayRoundsOfBackToTheCodeAsTheEngineDoes) {
  using namespace bttc;
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    State state = State::opening(draw_starts(StartMode::random, random.between(2, 4), random));
    Board board(state);
    PerSeat<int> directions{};
    for (int round = 0; round < 100; ++round) {
      PerSeat<Cell> targets{};
      for (int seat = 0; seat < state.seats; ++seat) {
        directions[seat] += random.chance(0.3) ? 1 : 0;
        Cell& pawn = board.state.players[seat].pawn;
        if (const Cell next = ahead_of(pawn, directions[seat]); on_grid(next)) pawn = next;
        targets[seat] = pawn;
      }
      take_cells(board);
      state.step(targets);
      RC_ASSERT(bool{board.state.owned == state.owned});
      RC_ASSERT(board.state.players[0].score == state.players[0].score);
    }
    RC_ASSERT(board.owned_columns == Board(state).owned_columns);
  }));
}

}  // namespace
}  // namespace landgrab
