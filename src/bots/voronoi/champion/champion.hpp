// Our strongest Voronoi bot. docs/voronoi-bots.md explains how it thinks.

#pragma once

#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

BotRecipe<Voronoi> champion_bot();

}  // namespace landgrab::voronoi
