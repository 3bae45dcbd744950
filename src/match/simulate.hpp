#pragma once

#include <functional>

#include "match/any_game.hpp"
#include "match/line_reader.hpp"

namespace landgrab {

/// Reads a header and then a line for each turn, and emits each turn's result before reading on.
/// Throws InputError, which names the line.
void simulate(Games games, LineReader& input, const std::function<void(const Json&)>& emit);

}  // namespace landgrab
