#include "bots/bttc/champion/planner.hpp"

#include "bots/bttc/walk.hpp"
#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

/// The cells expected from walking round a square of 6 x 6, while a rival is guessed to walk east.
double cells_from_square(const RouteWeights& weights, Cell rival, int rivals_steps) {
  const State state = State::opening(std::array<Cell, 2>{{{5, 5}, rival}});
  Path square;
  Cell pawn = state.players[0].pawn;
  for (const Cell corner : {Cell{10, 10}, Cell{5, 5}}) {
    while (pawn != corner) square.push_back(pawn = step_towards(pawn, corner));
  }
  Path away;
  for (int step = 1; step <= rivals_steps; ++step) away.push_back({rival.x + step, rival.y});
  Forecast forecast;
  forecast.clear();
  for (int guess = 0; guess < Forecast::guess_count; ++guess) {
    forecast.add_guess(guess, state, 1, away);
  }
  return Planner(state, 0, weights, {{rival, &forecast}}).rate(square, true).cells;
}

TEST(Planner, CommitmentFearsOnlyARivalThatIsFreeInTime) {
  const double safe = cells_from_square({}, {16, 8}, 0);
  EXPECT_GE(safe, 35);
  EXPECT_LT(cells_from_square({.hostility = 1}, {16, 8}, 15), safe - 5);
  EXPECT_LT(cells_from_square({.hostility = 1, .commitment = 1}, {16, 8}, 2), safe - 5);
  EXPECT_EQ(cells_from_square({.hostility = 1, .commitment = 1}, {16, 8}, 15), safe);
}

TEST(Planner, DepthIgnoresARivalThatCanOnlyGrazeTheFill) {
  const double safe = cells_from_square({}, {28, 8}, 0);
  EXPECT_LT(cells_from_square({.hostility = 1}, {28, 8}, 0), safe);
  EXPECT_EQ(cells_from_square({.hostility = 1, .depth = 1}, {28, 8}, 0), safe);
  EXPECT_LT(cells_from_square({.hostility = 1, .depth = 1}, {16, 8}, 0), safe - 5);
}

TEST(Planner, ErosionDiscountsOnlyCellsThatARivalReachesFirst) {
  const State state = State::opening(std::array<Cell, 2>{{{10, 0}, {16, 1}}});
  const auto cells_towards = [&](int step) {
    std::vector<Cell> path;
    for (int count = 1; count <= 8; ++count) path.push_back({10 + step * count, 0});
    return Planner(state, 0, {.erosion = 1}, {{state.players[1].pawn}}).rate(path, true).cells;
  };
  EXPECT_EQ(cells_towards(-1), 8);
  EXPECT_LT(cells_towards(1), 7.5);
}

}  // namespace
}  // namespace landgrab::bttc
