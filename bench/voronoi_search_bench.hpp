#pragma once

#include "voronoi/army.hpp"

namespace landgrab::bench {

/// SearchState's move and day, each with its undo, beside a copy of a State and its `finish_day`.
void add_voronoi_search_benchmarks(const voronoi::Armies& armies, int units);

}  // namespace landgrab::bench
