#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "process/command.hpp"

namespace landgrab {

/// Confines a program with bubblewrap. The program has no network and sees no other processes. Of
/// the files, it sees the system's programs, a private /tmp, and what is passed to `show`. System
/// calls that no bot needs are refused. docs/limits.md lists what a sandbox does not stop.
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

  /// Has the kernel refuse more processes and threads than `processes`, and any file that is
  /// larger than `file_mb`.
  void limit(int processes, int file_mb);

  /// The command must name files as they appear inside. It inherits no variables. Throws
  /// InputError if bubblewrap cannot build this sandbox here.
  Command confine(const Command& command) const;

 private:
  Command wrap(const Command& command) const;

  std::vector<std::string> words_;
  /// What runs inside, ahead of the command.
  std::vector<std::string> prefix_;
};

}  // namespace landgrab
