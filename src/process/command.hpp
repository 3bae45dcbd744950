#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace landgrab {

/// A program to start.
struct Command {
  static constexpr int extra_input_descriptor = 3;

  /// The first is the program's path.
  std::vector<std::string> words;
  /// "NAME=value" entries.
  std::vector<std::string> environment;
  /// The working directory. Empty means that of this process.
  std::string directory;
  /// If not empty, a few kilobytes that the program can read from `extra_input_descriptor`.
  std::string extra_input;

  void set_variable(std::string_view name, std::string_view value);
};

/// The strings as execve takes them, ending with a null pointer.
std::vector<char*> c_strings(const std::vector<std::string>& strings);

std::vector<std::string> inherited_environment();
/// Empty if it is not set.
std::string environment_variable(const char* name);

/// Splits by a POSIX shell's quoting rules, and expands nothing. Throws InputError.
std::vector<std::string> split_command(std::string_view line);

/// The word, quoted for a shell if it needs to be.
std::string shell_quoted(std::string_view word);

/// Every executable file of that name in the folders of `search_path`, in order.
std::vector<std::filesystem::path> find_programs(std::string_view name,
                                                 std::string_view search_path);

/// Judges by the file's extension.
bool is_source_code(const std::filesystem::path& file);

/// Throws an InputError that says why, if the system would refuse to run the file.
void check_runnable(const std::filesystem::path& program);

}  // namespace landgrab
