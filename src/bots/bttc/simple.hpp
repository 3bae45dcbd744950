// Bots of a few lines each: baselines to beat, and examples to start from.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> idle_bot();
BotRecipe<BackToTheCode> random_bot();
BotRecipe<BackToTheCode> nearest_bot();

}  // namespace landgrab::bttc
