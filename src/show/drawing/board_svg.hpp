#pragma once

#include <string>

#include "core/frame.hpp"

namespace landgrab {

/// A frame's board and pieces as an SVG image, such as a notebook shows.
std::string board_svg(const Frame& frame);

}  // namespace landgrab
