#include "core/worker_pool.hpp"

#include "support/checks.hpp"

namespace landgrab {
namespace {

TEST(WorkerPool, DoesEachShareOnceInARunEvenIfOneThrows) {
  std::vector<int> calls(9);
  WorkerPool pool(3, 9, [&](int share) {
    if (++calls[share] == 5 && share == 7) throw InputError("share 7");
  });
  for (int run = 1; run <= 300; ++run) {
    if (run == 5) {
      EXPECT_THAT([&] { pool.run(); }, is_refused_with("share 7"));
    } else {
      pool.run();
    }
    ASSERT_THAT(calls, testing::Each(run));
    if (run % 100 == 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace
}  // namespace landgrab
