#pragma once

#include <string>

#include "core/json.hpp"

namespace landgrab {

// RFC 4180 lines from flat objects that all have the same keys. An interval under the key "ci95"
// becomes the columns "ci95_low" and "ci95_high".

std::string csv_heading(const Json& row);

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_line(const Json& row);

}  // namespace landgrab
