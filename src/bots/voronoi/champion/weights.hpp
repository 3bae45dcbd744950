#pragma once

#include <vector>

#include "bots/voronoi/common/enemy_forecast.hpp"
#include "bots/voronoi/common/valuation.hpp"
#include "core/settings.hpp"

namespace landgrab::voronoi {

/// The champion's parameters. weights.cpp describes each.
struct Weights : ValuationWeights, ForecastWeights {
  explicit Weights(const Settings& settings);
  static std::vector<Parameter> parameters();

  double budget = 0;
  double opening = 0;
  double foresight = 0;
  double contact = 0;
  double resolve = 0;
  double reach = 0;
  double patience = 0;
  double loyalty = 0;
  double momentum = 0;
  double pull = 0;
  double predict = 0;
  double centres = 0;
};

}  // namespace landgrab::voronoi
