#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "process/command.hpp"
#include "process/toolchain.hpp"

namespace landgrab {

/// Confines a program with bubblewrap. The program has no network and sees no other processes. Of
/// the files, it sees the system's programs, a private /tmp, and what is passed to `show`. System
/// calls that no bot needs are refused. docs/limits.md lists what a sandbox does not stop.
class Sandbox {
 public:
  /// Throws MachineError if bubblewrap is missing.
  Sandbox();

  /// Whether every sandbox sees this file already, under the same name.
  static bool is_system_path(const std::filesystem::path& path);
  /// The same for this sandbox, with its toolchains' programs.
  bool has_installed(const std::filesystem::path& path) const;

  void show(const std::filesystem::path& outside, const std::filesystem::path& inside);
  void show_writable(const std::filesystem::path& outside, const std::filesystem::path& inside);

  /// Shows a language's installation under its own name, and has its programs found.
  void show(const Toolchain& toolchain);

  /// Where a confined command's program is looked for.
  const std::string& search_path() const { return search_path_; }

  /// Has the kernel refuse more processes and threads than this.
  void limit_processes(int processes);

  /// The command must name files as they appear inside. It inherits no variables. Throws
  /// MachineError if bubblewrap cannot build this sandbox here.
  Command confine(const Command& command) const;

 private:
  Command wrap(const Command& command) const;

  std::vector<std::string> words_;
  std::string search_path_ = "/usr/local/bin:/usr/bin:/bin";
  /// What runs inside, ahead of the command.
  std::vector<std::string> prefix_;
};

}  // namespace landgrab
