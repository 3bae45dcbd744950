#include "arena/experiment/paired_test.hpp"

#include "support/checks.hpp"

namespace landgrab {
namespace {

/// A block of two players in which OLD scores 100.
bool add_block(PairedTest& test, Score new_score, std::int64_t fingerprint) {
  const auto add = [&](PerSeat<Score> scores) {
    return test.add({{}, 2, 0, fingerprint, false, scores});
  };
  return add({new_score, 100}) && add({100, new_score}) && add({100, 100});
}

TEST(PairedTest, DoesNotLetABotsRareGamesOutweighItsUsualOne) {
  // Every other block is the same big win. The rest are small losses, no two alike.
  PairedTest test({.games_per_block = 3, .measure = Measure::score, .old_fills_seats = true});
  for (int block = 1; block <= 200; ++block) {
    ASSERT_TRUE(add_block(test, 90, block) && add_block(test, 150, 0));
  }
  const PairedResult& result = test.result();
  EXPECT_EQ(result.verdict, Verdict::undecided);
  EXPECT_EQ(result.copies, 199);
  EXPECT_NEAR(result.difference.mean, 20, 1e-9);
  EXPECT_LT(result.difference.low, 0);
}

TEST(PairedTest, CallsEqualBotsDifferentAtMostOneTimeInTwenty) {
  // Four equal players, so that NEW's place is luck and OLD's mean place among its copies is fixed.
  Random random(3);
  int different = 0;
  for (int trial = 0; trial < 400; ++trial) {
    PairedTest test(
        {.games_per_block = 5, .measure = Measure::rank, .margin = 0.0, .old_fills_seats = true});
    GameRow game{{}, 4};
    do {
      game.fingerprint = ++game.number;
      for (Score& score : game.scores) score = random.below(6);
    } while (test.add(game) && game.number < 1000);
    different += test.result().verdict == Verdict::undecided ? 0 : 1;
  }
  EXPECT_LE(different, 20);
}

}  // namespace
}  // namespace landgrab
