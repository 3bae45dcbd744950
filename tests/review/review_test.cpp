#include "review/stages.hpp"

#include <gmock/gmock.h>

namespace landgrab {
namespace {

/// Five candidates, each with its own uniform noise. The played one is worse by `cost`.
class NoisyDecision final : public Decision {
 public:
  explicit NoisyDecision(double cost) : cost_(cost) {}

  int candidates() const override { return 5; }
  double roll_out(int candidate, Seed seed) const override {
    return Random(Random::derive(seed, candidate)).uniform(-1, 1) - (candidate == 0 ? cost_ : 0);
  }
  Explanation explain(int /*better_candidate*/) const override { return {"why", "subject"}; }

 private:
  double cost_;
};

struct NoisyGame final : GameUnderReview {
  void add(const Playback& /*playback*/, const Json& /*record*/) override {}
  std::unique_ptr<Decision> decision(int turn, bool /*failed*/) const override {
    return std::make_unique<NoisyDecision>(costs[turn - 1]);
  }

  Review review(Seed seed) const {
    std::vector<TurnToReview> turns;
    while (turns.size() < costs.size()) turns.push_back({static_cast<int>(turns.size()) + 1});
    return review_turns({"points", 0, 8}, *this, turns, {.seed = seed});
  }

  std::vector<double> costs = std::vector<double>(60);
};

TEST(Review, RarelyCallsNoiseAMistake) {
  const NoisyGame game;
  int false_alarms = 0;
  for (Seed seed = 0; seed < 100; ++seed)
    false_alarms += game.review(seed).mistakes.empty() ? 0 : 1;
  // At a rate of 1%, more than 4 in 100 has a chance of 0.3%.
  EXPECT_LE(false_alarms, 4);
}

TEST(Review, GivesIntervalsThatHoldTheTrueCost) {
  NoisyGame game;
  game.costs[40] = 1;
  int covered = 0;
  for (Seed seed = 0; seed < 100; ++seed) {
    const Mistake worst = game.review(seed).mistakes.at(0);
    ASSERT_EQ(worst.turn, 41);
    covered += worst.cost.low < 1 && 1 < worst.cost.high ? 1 : 0;
  }
  EXPECT_GE(covered, 88);
}

TEST(Review, ListsARepeatedMistakeOnce) {
  NoisyGame game;
  game.costs[9] = game.costs[11] = game.costs[30] = 2;
  game.costs[10] = 3;
  const Review review = game.review(1);
  ASSERT_EQ(review.mistakes.size(), 2U);
  EXPECT_EQ(review.mistakes[0].turn, 11);
  EXPECT_THAT(review.mistakes[0].repeated_in, testing::ElementsAre(10, 12));
  EXPECT_EQ(review.mistakes[1].turn, 31);
}

}  // namespace
}  // namespace landgrab
