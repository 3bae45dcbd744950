#pragma once

#include <string_view>

namespace landgrab {

/// The version, and a digest of the source of the rules and the built-in bots. It is the same on
/// every machine and compiler, and changes when a built-in bot is edited.
std::string_view engine_identity();

}  // namespace landgrab
