// A Voronoi bot that searches one day ahead. docs/voronoi-bots.md explains its steps.

#pragma once

#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

BotRecipe<Voronoi> champion_bot();

}  // namespace landgrab::voronoi
