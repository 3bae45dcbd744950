#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

namespace landgrab::bench {

/// Registers a benchmark, timed by the wall clock. If one iteration is many steps of work, it
/// reports them with SetItemsProcessed.
void measure(const std::string& name, std::function<void(benchmark::State&)> run);

/// Asks for a line in the closing table: how many times faster than `peer` a step of `ours` is.
void compare(const std::string& ours, const std::string& peer);

void add_voronoi_benchmarks();
void add_bttc_benchmarks();
void add_process_benchmarks();
void add_arena_benchmarks();

}  // namespace landgrab::bench
