#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "process/command.hpp"

namespace landgrab {

/// Confinement by bubblewrap: no network, no other processes, and of the files only the system's
/// programs, a private /tmp, and what is shown to it here. docs/limits.md tells what it does not
/// stop.
class Sandbox {
 public:
  /// Where a confined command's program is looked for.
  static constexpr std::string_view search_path = "/usr/local/bin:/usr/bin:/bin";

  /// Throws InputError if bubblewrap is missing.
  Sandbox();

  /// Whether every sandbox sees this file already, under the same name.
  static bool is_system_path(const std::filesystem::path& path);

  void show(const std::filesystem::path& outside, const std::filesystem::path& inside);
  void show_writable(const std::filesystem::path& outside, const std::filesystem::path& inside);

  /// The command must name files as they appear inside. It inherits no variables. Throws
  /// InputError if bubblewrap cannot build this sandbox here.
  Command confine(const Command& command) const;

 private:
  Command wrap(const Command& command) const;

  std::vector<std::string> words_;
};

}  // namespace landgrab
