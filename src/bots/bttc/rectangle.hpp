// A bot that scores every rectangle, as a contestant's post-mortem proposes and the contest's
// winner describes. docs/bttc-bots.md explains it.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> rectangle_bot();

}  // namespace landgrab::bttc
