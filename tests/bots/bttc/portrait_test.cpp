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

}  // namespace
}  // namespace landgrab::bttc
