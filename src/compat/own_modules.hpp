// The released search for a Python file's modules, which matches words. BotPackage asks Python.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace landgrab {

/// A Python file, and the modules beside it that it imports, directly or not. Players are left out,
/// so that importing a rival does not reveal it.
std::vector<std::filesystem::path> own_modules(const std::filesystem::path& file,
                                               const std::vector<std::string>& rivals);

/// Empty if it cannot be read.
std::string source_of(const std::filesystem::path& file);

}  // namespace landgrab
