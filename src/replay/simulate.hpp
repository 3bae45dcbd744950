#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/line_reader.hpp"
#include "match/any_game.hpp"

namespace landgrab {

/// Reads a header and then a line for each turn, and emits each turn's result before reading on.
/// Writes the game to the file `replay`, if one is given. Throws InputError, which names the line.
void simulate(Games games, LineReader& input, const std::function<void(const Json&)>& emit,
              const std::optional<std::string>& replay);

}  // namespace landgrab
