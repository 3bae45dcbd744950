#include "arena/scales.hpp"

#include "support/checks.hpp"

namespace landgrab {
namespace {

/// A round of two players in which OLD scores 100.
bool add_round(Scales& scales, Score new_score, std::int64_t fingerprint) {
  const auto add = [&](PerSeat<Score> scores) {
    return scales.add({{}, 2, 0, fingerprint, false, scores});
  };
  return add({new_score, 100}) && add({100, new_score}) && add({100, 100});
}

TEST(Scales, DoNotLetABotsRareGamesOutweighItsUsualOne) {
  // Every other round is the same big win. The rest are small losses, no two alike.
  Scales scales({3, Measure::score});
  for (int round = 1; round <= 200; ++round) {
    ASSERT_TRUE(add_round(scales, 90, round) && add_round(scales, 150, 0));
  }
  const Finding& finding = scales.finding();
  EXPECT_EQ(finding.verdict, Verdict::undecided);
  EXPECT_EQ(finding.copies, 199);
  EXPECT_NEAR(finding.difference.mean, 20, 1e-9);
  EXPECT_LT(finding.difference.low, 0);
}

TEST(Scales, CallEqualBotsDifferentAtMostOneTimeInTwenty) {
  // Four equal players, so that NEW's place is luck and OLD's mean place among its copies is fixed.
  Random random(3);
  int different = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Scales scales({5, Measure::rank, 0.0});
    GameRow game{{}, 4};
    do {
      game.fingerprint = ++game.number;
      for (Score& score : game.scores) score = random.below(6);
    } while (scales.add(game) && game.number < 1000);
    different += scales.finding().verdict == Verdict::undecided ? 0 : 1;
  }
  EXPECT_LE(different, 20);
}

}  // namespace
}  // namespace landgrab
