#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/file_kind.hpp"
#include "process/descriptor.hpp"
#include "process/interrupt_watch.hpp"

namespace landgrab {

/// An output file that is written under a temporary name and renamed when it is complete, so that a
/// failure or Ctrl-C leaves an existing file as it was. A file that is replaced keeps its mode.
class AtomicFile {
 public:
  /// Throws InputError if `name` cannot be written, is the input file `source`, or holds a file of
  /// another kind.
  AtomicFile(const std::string& name, const std::string& source, FileKind kind);
  /// For the kind that the name's extension stands for: see `kind_by_extension`.
  AtomicFile(const std::string& name, const std::string& source);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// The absolute path of the temporary file.
  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view bytes) const;
  /// Gives the file its name.
  void publish() const;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path path_;
  InterruptWatch watch_;
  Descriptor file_;
};

/// The path's extension in lower case, with its dot.
std::string extension_of(const std::string& path);

inline bool is_page_name(const std::string& path) {
  return extension_of(path) == ".html" || extension_of(path) == ".htm";
}

}  // namespace landgrab
