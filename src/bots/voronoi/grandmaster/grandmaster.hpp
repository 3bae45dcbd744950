// Our strongest Voronoi bot. docs/voronoi-bots.md explains its steps.

#pragma once

#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

BotRecipe<Voronoi> grandmaster_bot();

}  // namespace landgrab::voronoi
