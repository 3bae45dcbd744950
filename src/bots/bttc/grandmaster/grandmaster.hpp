// The strongest Back to the Code bot, which chooses its plans and its BACK by rollouts.

#pragma once

#include "bttc/game.hpp"
#include "core/bot.hpp"
#include "search/network.hpp"

namespace landgrab::bttc {

/// The network in that weights file, or the built-in one if the path is empty. Throws InputError.
std::shared_ptr<const Network> grandmaster_network(const std::string& path = "");

BotRecipe<BackToTheCode> grandmaster_bot();

}  // namespace landgrab::bttc
