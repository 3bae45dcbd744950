// The strongest Back to the Code bot, which chooses its plans and its BACK by rollouts.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> grandmaster_bot();

}  // namespace landgrab::bttc
