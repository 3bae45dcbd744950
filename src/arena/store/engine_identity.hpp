#pragma once

#include <string_view>

namespace landgrab {

/// Raised whenever the rules or a released built-in bot would play any game differently. The
/// signature tests fail on such a change.
inline constexpr int behaviour_revision = 1;

/// The version and the revision of behaviour, as in "0.2.0+behaviour.1".
std::string_view engine_identity();

/// Whether a build with that identity plays the same games as this one, whatever its version.
bool has_same_behaviour(std::string_view identity);

}  // namespace landgrab
