#pragma once

#include "bots/voronoi/common/enemy_forecast.hpp"
#include "bots/voronoi/common/valuation.hpp"
#include "bots/voronoi/grandmaster/intents.hpp"
#include "bots/voronoi/grandmaster/search_weights.hpp"

namespace landgrab::voronoi {

/// Sets every unit's goal and pull, and its post for the opening planner.
///
/// An engaged unit, which adds much where it stands, presses towards the home of its nearest enemy.
/// Every other unit is a reserve, and marches to the sector of our border that most needs one.
/// Needs come from counts of units, which change slowly, so a reserve seldom turns round.
void assign_goals(const View& view, const EnemyForecast& tomorrow, const TargetSelector& targets,
                  const Valuation& valuation, const SearchWeights& weights, UnitPlans& plans,
                  Intents& intents);

}  // namespace landgrab::voronoi
