#pragma once

#include <optional>
#include <string>

#include "core/random.hpp"

namespace landgrab {

/// The seed given, or else a fresh one. Throws InputError.
Seed seed_from(const std::optional<std::string>& text);

}  // namespace landgrab
