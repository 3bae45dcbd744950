#include "bots/bttc/champion/opponent_model.hpp"

#include "support/checks.hpp"

namespace landgrab::bttc {
namespace {

TEST(OpponentModel, ComesToResembleTheGuessesThatForetellTheSteps) {
  OpponentModel model;
  Random random(1);
  const auto wary_guesses = [&] {
    int count = 0;
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      count += model.weights(guess).hostility > 0.6 ? 1 : 0;
    }
    return count;
  };
  EXPECT_EQ(wary_guesses(), 2);
  for (int round = 1; round <= 100; ++round) {
    for (int guess = 0; guess < Forecast::guess_count; ++guess) {
      model.predict(guess, {model.weights(guess).hostility > 0.6 ? 1 : 2, 0});
    }
    model.learn({1, 0}, round, random);
  }
  EXPECT_EQ(wary_guesses(), Forecast::guess_count);
}

}  // namespace
}  // namespace landgrab::bttc
