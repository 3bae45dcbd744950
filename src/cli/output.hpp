#pragma once

#include <string_view>

#include "core/json.hpp"

namespace landgrab::cli {

/// Writes to standard output at once. Throws if that fails, so that a full disk is no success.
void print(std::string_view text);
void print_json(const Json& value);

}  // namespace landgrab::cli
