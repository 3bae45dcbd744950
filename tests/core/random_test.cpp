#include "core/random.hpp"

#include <gtest/gtest.h>

#include <array>
#include <set>

namespace landgrab {
namespace {

// Seed 0 starts the generator in state 0, for which SplitMix64's outputs are well known.
TEST(Random, IsSplitMix64) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(Random, DrawsEvenlyOverTheWholeRange) {
  Random random(5);
  std::array<int, 6> counts{};
  for (int draw = 0; draw < 60'000; ++draw) ++counts.at(random.between(1, 6) - 1);
  for (const int count : counts) EXPECT_NEAR(count, 10'000, 400);
}

TEST(Random, NearbySeedsAndStreamsNeverMeet) {
  std::set<Seed> derived;
  for (Seed seed = -50; seed < 50; ++seed) {
    for (int stream = 0; stream < 100; ++stream) derived.insert(Random::derive(seed, stream));
  }
  EXPECT_EQ(derived.size(), 10'000U);
}

}  // namespace
}  // namespace landgrab
