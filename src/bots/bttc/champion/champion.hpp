// The champion rates routes by a hand-made formula, against guesses at its rivals' paths. Its moves
// are fixed, because other bots are measured against it. docs/bttc-bots.md explains it.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"

namespace landgrab::bttc {

BotRecipe<BackToTheCode> champion_bot();

}  // namespace landgrab::bttc
