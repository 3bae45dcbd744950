#include <map>

#include "arena/run/thread_executor.hpp"
#include "catalog/catalog.hpp"
#include "support/checks.hpp"

namespace landgrab {
namespace {

Job quick_job(std::int64_t index) {
  return {index,
          {game_named("voronoi").options().set_list("days=2,size=8"), index,
           std::vector<std::string>(4, "random")}};
}

TEST(ThreadExecutor, HandsOverEachGameOnceAndNeverTwoAtATime) {
  std::map<std::int64_t, int> taken;
  std::atomic<int> inside = 0;
  ThreadExecutor(game_named("voronoi"), 8).play({3000, quick_job, [&](const JobResult& played) {
                                                   EXPECT_EQ(++inside, 1);
                                                   EXPECT_EQ(played.result.seed, played.number);
                                                   EXPECT_EQ(++taken[played.number], 1);
                                                   return --inside == 0;
                                                 }});
  EXPECT_EQ(taken.size(), 3000);
}

TEST(ThreadExecutor, TakesNothingMoreOnceToldToStopOrThrownAt) {
  ThreadExecutor executor(game_named("voronoi"), 8);
  int taken = 0;
  executor.play(
      {1'000'000'000, quick_job, [&](const JobResult& /*played*/) { return ++taken < 50; }});
  EXPECT_EQ(taken, 50);
  const auto refuse = [&](const JobResult& /*played*/) -> bool { throw InputError("{}", ++taken); };
  EXPECT_THAT([&] { executor.play({1'000'000'000, quick_job, refuse}); }, is_refused_with("51"));
  EXPECT_EQ(taken, 51);
}

TEST(Job, HasTheSameFingerprintExactlyWhenTheGameTakesTheSameCourse) {
  const AnyGame& game = game_named("voronoi");
  const auto fingerprint = [&](const char* options, Seed seed) {
    Job job{0, {game.options().set_list(options), seed, {"fan", "fan", "idle", "idle"}}};
    job.wants_fingerprint = true;
    return play_job(game, job, false).value().fingerprint.value();
  };
  EXPECT_EQ(fingerprint("days=20", 1), fingerprint("days=20", 2));
  EXPECT_EQ(fingerprint("days=20,random-opening=5", 1), fingerprint("days=20,random-opening=5", 1));
  EXPECT_NE(fingerprint("days=20,random-opening=5", 1), fingerprint("days=20,random-opening=5", 2));
}

}  // namespace
}  // namespace landgrab
