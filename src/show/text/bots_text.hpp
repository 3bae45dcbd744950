#pragma once

#include <string>

#include "match/any_game.hpp"

namespace landgrab {

/// The games' built-in bots, with each parameter's default, range and meaning.
std::string bots_text(Games games);
Json bots_json(Games games);

}  // namespace landgrab
