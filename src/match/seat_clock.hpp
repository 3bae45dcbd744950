#pragma once

#include <span>
#include <string_view>

#include "core/settings.hpp"

namespace landgrab {

/// The game's options with a seat's own clock, such as "turn-ms=50", applied to them. Throws
/// InputError if `clock` sets an option that is not one of `clock_options`.
Settings with_clock(const Settings& options, std::string_view clock,
                    std::span<const std::string_view> clock_options);

}  // namespace landgrab
