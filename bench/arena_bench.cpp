#include <unistd.h>

#include <filesystem>

#include "arena/experiment/tournament.hpp"
#include "catalog/catalog.hpp"
#include "comparison.hpp"
#include "core/worker_pool.hpp"

namespace landgrab::bench {
namespace {

struct Contest {
  std::string game;
  Tournament tournament;
  /// About two seconds' worth. Making the file and closing it are timed too.
  int games;
};

/// The same games with nothing around them: no schedule and no database. On two threads it shows
/// what the machine itself gains from its second core.
void time_bare_loop(benchmark::State& state, const Contest& contest, int threads) {
  const AnyGame& game = game_named(contest.game);
  const int players = game.info().min_players;
  const Schedule schedule = contest.tournament.schedule(players, 1, 0);
  std::vector<Fixture> fixtures;
  for (int number = 0; number < contest.games; ++number) {
    const Pairing pairing = schedule(number);
    Fixture& fixture = fixtures.emplace_back(Fixture{game.options(), pairing.seed});
    for (int seat = 0; seat < players; ++seat) {
      fixture.bots.push_back(contest.tournament.bots[pairing.entrants[seat]]);
    }
  }
  while (state.KeepRunning()) {
    run_in_parallel(contest.games, threads,
                    [&](int number) { benchmark::DoNotOptimize(game.play(fixtures[number], {})); });
  }
  state.SetItemsProcessed(state.iterations() * contest.games);
}

void time_tournament(benchmark::State& state, const Contest& contest, int jobs) {
  RunOptions setup(game_named(contest.game));
  setup.jobs = jobs;
  setup.path = std::filesystem::temp_directory_path() /
               ("landgrab-bench-" + std::to_string(getpid()) + ".db");
  Tournament tournament = contest.tournament;
  tournament.games = contest.games;
  while (state.KeepRunning()) {
    {
      GameRunner runner(setup, tournament.spec());
      tournament.play(runner);
    }
    std::filesystem::remove(setup.path);
  }
  state.SetItemsProcessed(state.iterations() * contest.games);
}

}  // namespace

void add_arena_benchmarks() {
  for (const Contest& contest :
       {Contest{"voronoi", {{"fan", "fan:reach=0.6", "random", "idle"}}, 3000},
        Contest{"bttc", {{"nearest", "random"}}, 20'000}}) {
    const std::string name = "arena, " + contest.game;
    measure(name + ", bare loop",
            [=](benchmark::State& state) { time_bare_loop(state, contest, 1); });
    measure(name + ", 2 bare loops",
            [=](benchmark::State& state) { time_bare_loop(state, contest, 2); });
    measure(name + ", 1 job", [=](benchmark::State& state) { time_tournament(state, contest, 1); });
    measure(name + ", 2 jobs",
            [=](benchmark::State& state) { time_tournament(state, contest, 2); });
    compare(name + ", 1 job", name + ", bare loop");
    compare(name + ", 2 jobs", name + ", 1 job");
    compare(name + ", 2 bare loops", name + ", bare loop");
  }
}

}  // namespace landgrab::bench
