// How bots are launched, as the flags that say so: for the database, workers and printed commands.

#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "match/launch.hpp"

namespace landgrab {

/// The words, as a shell must be given them.
std::string shell_line(const std::vector<std::string>& words);

/// Every flag, with its value; empty for one that was not given.
std::vector<std::pair<std::string, std::string>> launch_settings(const LaunchOptions& launch);
/// The reverse. Throws InputError.
LaunchOptions launch_from(const std::function<std::string(const std::string& flag)>& setting);

/// The arguments that give `landgrab play` this launch.
std::vector<std::string> launch_arguments(const LaunchOptions& launch);

}  // namespace landgrab
