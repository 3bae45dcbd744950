#include "voronoi_search_bench.hpp"

#include <fmt/format.h>

#include <numbers>
#include <string>

#include "comparison.hpp"
#include "core/random.hpp"
#include "voronoi/search/search_state.hpp"

namespace landgrab::bench {
namespace {

/// A random step for every unit of a position, as orders and as the cells that they lead to.
struct SampleDay {
  SampleDay(const voronoi::State& state, Random& random) {
    for (int seat = 0; seat < voronoi::seats; ++seat) {
      for (voronoi::Unit unit : state.armies()[seat]) {
        moves[seat].push_back({1, random.uniform(0, 2 * std::numbers::pi)});
        apply_move(unit, moves[seat].back(), state.rules().size);
        cells[seat].push_back(unit.cell());
      }
    }
  }

  PerSeat<voronoi::Moves> moves;
  PerSeat<voronoi::SearchState::Destinations> cells;
};

void time_copy_and_day(benchmark::State& timer, const voronoi::State& start, const SampleDay& day) {
  voronoi::State state = start;
  voronoi::Day record;
  while (timer.KeepRunning()) {
    state = start;
    state.finish_day(day.moves, record);
    benchmark::DoNotOptimize(state.totals());
  }
}

/// Every unit takes its turn, whether it is at the front or far behind it.
void time_move_and_undo(benchmark::State& timer, const voronoi::State& start,
                        const SampleDay& day) {
  voronoi::SearchState search(start);
  std::int64_t moves = 0;
  while (timer.KeepRunning()) {
    for (int seat = 0; seat < voronoi::seats; ++seat) {
      for (int unit = 0; const Cell cell : day.cells[seat]) {
        search.move(seat, unit++, cell);
        benchmark::DoNotOptimize(search.territory().cells);
        search.undo();
        ++moves;
      }
    }
  }
  timer.SetItemsProcessed(moves);
}

}  // namespace

void add_voronoi_search_benchmarks(const voronoi::Armies& armies, int units) {
  const voronoi::State start({.days = 1000, .spawn = 1000}, 2, armies);
  Random random(1);
  const SampleDay day(start, random);
  const std::string copy = fmt::format("copy and finish_day, {} units", units);
  const std::string move = fmt::format("move and undo, {} units", units);
  const std::string search_day = fmt::format("play_day and undo, {} units", units);
  measure(copy, [=](benchmark::State& timer) { time_copy_and_day(timer, start, day); });
  measure(move, [=](benchmark::State& timer) { time_move_and_undo(timer, start, day); });
  measure(search_day, [=](benchmark::State& timer) {
    voronoi::SearchState search(start);
    while (timer.KeepRunning()) {
      search.play_day(day.cells);
      benchmark::DoNotOptimize(search.totals());
      search.undo();
    }
  });
  compare(move, copy);
  compare(search_day, copy);
}

}  // namespace landgrab::bench
