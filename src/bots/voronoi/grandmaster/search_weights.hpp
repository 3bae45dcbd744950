#pragma once

#include <vector>

#include "bots/voronoi/common/valuation.hpp"
#include "bots/voronoi/grandmaster/supply_graph.hpp"
#include "core/settings.hpp"

namespace landgrab::voronoi {

/// How much the safety of units (see SupplyGraph) counts in an evaluation.
struct SafetyWeights {
  double own = 0;
  double enemy = 0;
  LinkModel own_links;
  LinkModel enemy_links;
};

/// What a budget buys in a day.
struct Effort {
  explicit Effort(int budget);

  bool searches_steps;
  int opening_tries;
  int endgame_tries;
  /// For each unit and horizon.
  int waypoint_tries;
  int step_passes;
  int scenarios;
};

/// The grandmaster's parameters. search_weights.cpp describes each.
struct SearchWeights {
  explicit SearchWeights(const Settings& settings);
  static std::vector<Parameter> parameters();

  int budget;
  int most_passes;
  bool searches_replies;
  bool searches_opening;
  bool searches_endgame;
  int horizons;
  double reach;
  double follow;
  int probes;
  /// These four are shares of a unit's value.
  double network;
  double push;
  double march;
  double engaged;
  /// For today's move, and for the horizons beyond it.
  SafetyWeights step_safety;
  SafetyWeights plan_safety;
  /// The same, for the worth of units and cells.
  ValuationWeights step_values;
  ValuationWeights plan_values;
};

}  // namespace landgrab::voronoi
