#pragma once

#include "bots/voronoi/common/enemy_forecast.hpp"

namespace landgrab::voronoi {

/// Sets `forecast` to the enemies after today's move and `extra_days` more of their recent drift.
/// Only a forecast with no extra days allows for all the moves that they could make.
void forecast_enemies(const View& view, const MovePredictor& predictor, double extra_days,
                      EnemyForecast& forecast);

}  // namespace landgrab::voronoi
