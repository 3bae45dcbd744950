#pragma once

#include "bots/voronoi/review/recorded_routes.hpp"
#include "core/reviewer.hpp"

namespace landgrab::voronoi {

/// Says how the seat's recorded moves on `day` fare worse than moving its units to `better`.
Explanation explain_day(const RecordedRoutes& record, int day, const Army& better);

}  // namespace landgrab::voronoi
