#pragma once

#include <string>

#include "core/frame.hpp"
#include "show/text/terminal.hpp"

namespace landgrab {

/// The board with y downwards and square cells, scaled to the terminal's width. Without colour, a
/// cell is its owner's seat or '.', and the pieces of seats 0 to 3 are A to D.
std::string board_text(const Frame& frame, const Terminal& terminal);

/// What marks a seat on that board, two columns wide.
std::string seat_key(int seat, const Terminal& terminal);

}  // namespace landgrab
