// Tells kinds of file apart by their first bytes, so that no output replaces a file of another
// kind.

#pragma once

#include <optional>
#include <string>

namespace landgrab {

enum class FileKind {
  replay,
  position,
  database,
  page,
  png,
  gif,
  mp4,
  /// Any other text, such as a log, a CSV table or source code.
  text,
  /// Any other file.
  binary,
};

/// The kind of the file at `path`. Empty if there is nothing to lose there: the file is missing or
/// empty, or is not a regular file. It reads a few kilobytes at most.
std::optional<FileKind> kind_of_file(const std::string& path);

/// The kind that an output with this name has: a page for .html, a picture or video for .png, .gif
/// and .mp4, a replay for .gz, and otherwise text.
FileKind kind_by_extension(const std::string& path);

/// Throws InputError if `path` holds a file that is not of `kind`.
void check_may_replace(const std::string& path, FileKind kind);

/// Throws InputError if both paths name the same file.
void check_is_not_input(const std::string& output, const std::string& input);

}  // namespace landgrab
