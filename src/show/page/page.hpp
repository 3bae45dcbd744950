// The viewer as one HTML file that needs nothing else.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "replay/replay_reader.hpp"

namespace landgrab {

/// `data` is a JSON object, whose "page" tells viewer/src/main.js what to show.
std::string page_of(std::string_view data);

/// Reads the replay to its end. The page opens on `turn`. Throws InputError.
std::string replay_page(ReplayReader& replay, std::optional<int> turn = {});

/// From the arena's `page_report`.
std::string report_page(const Json& report);

}  // namespace landgrab
