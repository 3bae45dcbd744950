// Our strongest Back to the Code bot. docs/bttc-bots.md explains how it thinks.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> champion_bot();

}  // namespace landgrab::bttc
