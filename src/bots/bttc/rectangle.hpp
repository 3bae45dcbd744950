// The rectangle scan that the post-mortem proposes, with what the contest's winner describes.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> rectangle_bot();

}  // namespace landgrab::bttc
