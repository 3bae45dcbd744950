#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace landgrab {

/// A program to start.
struct Command {
  /// The first is the program's path.
  std::vector<std::string> words;
  /// "NAME=value" entries.
  std::vector<std::string> environment;

  void set_variable(std::string_view name, std::string_view value);
};

std::vector<std::string> inherited_environment();
/// Empty if it is not set.
std::string environment_variable(const char* name);

/// Splits by a POSIX shell's quoting rules, and expands nothing. Throws InputError.
std::vector<std::string> split_command(std::string_view line);

/// The word as a shell must be given it.
std::string shell_quoted(std::string_view word);

/// Every executable file of that name in the folders of `search_path`, in order.
std::vector<std::filesystem::path> find_programs(std::string_view name,
                                                 std::string_view search_path);

/// By its extension.
bool is_source_code(const std::filesystem::path& file);

/// Throws an InputError that says why, if the system would refuse to run the file.
void check_runnable(const std::filesystem::path& program);

}  // namespace landgrab
