// Bots of a few lines each: baselines to beat, and examples to start from.

#pragma once

#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

BotRecipe<Voronoi> idle_bot();
BotRecipe<Voronoi> random_bot();
BotRecipe<Voronoi> fan_bot();

}  // namespace landgrab::voronoi
