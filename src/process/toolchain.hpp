// Compilers and runtimes that are installed outside the system's folders, as by rustup or conda.

#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace landgrab {

struct Toolchain {
  /// The whole installation.
  std::filesystem::path folder;
  /// The folder of its programs.
  std::filesystem::path programs;
  /// Whether it holds one language alone, and so may come before the system's programs.
  bool replaces_system = false;
  /// The variable by which its programs find `folder`, if they need one.
  std::string_view variable;
};

/// The installations of well-known languages that this process finds on its PATH. The list of
/// languages is fixed, since a bot could otherwise get a folder shown by naming a program in it.
const std::vector<Toolchain>& users_toolchains();

}  // namespace landgrab
