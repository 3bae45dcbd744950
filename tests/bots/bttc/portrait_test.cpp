#include "bots/bttc/portrait.hpp"

#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

TEST(Portrait, ComesToResembleTheGuessesThatForetellTheSteps) {
  Portrait portrait;
  Random random(1);
  const auto wary_guesses = [&] {
    int count = 0;
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      count += portrait.temperament(guess).hostility > 0.6 ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(wary_guesses(), 2);
  for (int round = 1; round <= 100; ++round) {
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      portrait.foretell(guess, {portrait.temperament(guess).hostility > 0.6 ? 1 : 2, 0});
    }
    portrait.learn({1, 0}, round, random);
  }
  EXPECT_EQ(wary_guesses(), Forecast::guess_count);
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
