#include "process/child.hpp"

#include <atomic>
#include <thread>

#include "support/checks.hpp"

namespace landgrab {
namespace {

// A lock that another thread holds at the fork stays locked in the new process. Starting a thread
// takes such locks, in the allocator and in the sanitizers.
TEST(Child, StartsWhileOtherThreadsDo) {
  std::atomic<bool> is_done = false;
  std::thread starter([&] {
    while (!is_done) std::thread([] {}).join();
  });
  for (int count = 0; count < 200; ++count)
    EXPECT_EQ(first_line_of({.words = {"/bin/echo", "ready"}}), "ready");
  is_done = true;
  starter.join();
}

}  // namespace
}  // namespace landgrab
