#include <gtest/gtest.h>

#include <cstdlib>

#include "support/play_round.hpp"
#include "voronoi/state.hpp"

#ifndef __has_feature
#define __has_feature(name) 0  // NOLINT(*-reserved-identifier)
#endif

// AddressSanitizer has its own operator new.
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)

namespace {
thread_local std::size_t allocations = 0;
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace landgrab {
namespace {

TEST(Allocation, NoneInAVoronoiGame) {
  const voronoi::Rules rules{.days = 200, .spawn = 1};
  const std::size_t at_first = allocations;
  voronoi::State state(rules);
  voronoi::Day day;
  day.reserve(rules);
  const PerSeat<voronoi::Moves> raid{voronoi::Moves(200, {1, 0})};
  const std::size_t before = allocations;
  ASSERT_GT(before, at_first);
  std::size_t losses = 0;
  while (state.day() < rules.days) {
    state.begin_day();
    state.finish_day(raid, day);
    losses += day.losses.size();
  }
  EXPECT_EQ(allocations, before);
  EXPECT_GT(losses, 0U);
}

TEST(Allocation, NoneInABackToTheCodeGame) {
  bttc::Timeline timeline(std::array<Cell, 2>{{{0, 0}, {34, 19}}});
  const std::size_t before = allocations;
  for (int turn = 0; timeline.ending() == bttc::Ending::none; ++turn) {
    const auto loop = bttc::Order::towards(turn % 20 < 10 ? Cell{5, 5} : Cell{0, 0});
    play_round(timeline, {loop, turn == 99 ? bttc::Order::back(9) : bttc::Order::towards({9, 9})});
  }
  EXPECT_EQ(allocations, before);
  EXPECT_EQ(timeline.state().players[0].score, 36);
}

}  // namespace
}  // namespace landgrab

#endif
