#include "voronoi/day_log.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/random.hpp"

namespace landgrab::voronoi {
namespace {

TEST(DayLog, ReturnsEveryRangeOfDaysAsItWasAdded) {
  Random random(1);
  State state(Rules{60, 1, 10});
  DayLog log;
  std::vector<Day> days;
  std::size_t losses = 0;
  while (state.day() < state.rules().days) {
    state.begin_day();
    PerSeat<Moves> moves;
    for (int seat = 0; seat < seats; ++seat) {
      moves[seat].resize(state.armies()[seat].size());
      for (Move& move : moves[seat])
        move = {random.uniform(0, 1) < 0.5 ? 1.0 : 0.0, random.uniform(0, 7)};
    }
    state.finish_day(moves, days.emplace_back());
    log.add(days.back());
    losses += days.back().losses.size();
  }
  ASSERT_GT(losses, 0U);
  for (int first = 1; first <= 60; ++first) {
    std::vector<Day> read;
    log.read(first, first + 9, [&](const Day& day) {
      read.push_back(day);
      return true;
    });
    EXPECT_TRUE(read ==
                std::vector(days.begin() + first - 1, days.begin() + std::min(first + 9, 60)))
        << first;
  }
}

}  // namespace
}  // namespace landgrab::voronoi
