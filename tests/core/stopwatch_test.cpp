#include "core/stopwatch.hpp"

#include <gtest/gtest.h>

namespace landgrab {
namespace {

TEST(Stopwatch, KeepsItsTimeWhenAnotherStartsOnTheThread) {
  constexpr std::chrono::milliseconds work{5};
  const Stopwatch outer;
  while (outer.elapsed() < work) {
  }
  const Stopwatch inner;
  EXPECT_GE(outer.elapsed(), work);
  EXPECT_LT(inner.elapsed(), work);
}

}  // namespace
}  // namespace landgrab
