#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace landgrab {

/// A bot's name in about `limit` characters, safe for a terminal. Names are often command lines
/// that differ in one word, so it keeps the words that tell `name` from the other `names`, and
/// shortens the parts between them with "…". viewer/src/ui/names.js does the same for pages.
std::string short_name(const std::string& name, std::span<const std::string> names,
                       std::size_t limit);

}  // namespace landgrab
