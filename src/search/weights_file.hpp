// A network's weights as a file. docs/training.md describes the format.

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "search/network.hpp"

namespace landgrab {

/// Throws InputError unless the text is a weights file for that game.
std::shared_ptr<const Network> parse_weights(std::string_view text, std::string_view game);

/// The same for a file. The error names it, and quotes nothing from a file of another kind.
std::shared_ptr<const Network> read_weights(const std::string& path, std::string_view game);

/// The file's text, once it is known to be valid, with a line for each neuron and nothing to spare.
std::string tidy_weights(const std::string& path, std::string_view game);

}  // namespace landgrab
