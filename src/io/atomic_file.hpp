#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "process/descriptor.hpp"
#include "process/interrupt_watch.hpp"

namespace landgrab {

/// A file that takes its name only when it is whole, so a failure or Ctrl-C costs no earlier one.
class AtomicFile {
 public:
  /// Throws InputError if it cannot be written, or is `source` itself.
  AtomicFile(const std::string& name, const std::string& source);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  /// Where it is meanwhile, as an absolute path.
  const std::filesystem::path& path() const { return path_; }
  void write(std::string_view bytes) const;
  void publish() const;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path path_;
  InterruptWatch watch_;
  Descriptor file_;
};

/// In lower case, with its dot.
std::string extension_of(const std::string& path);

inline bool is_page_name(const std::string& path) {
  return extension_of(path) == ".html" || extension_of(path) == ".htm";
}

}  // namespace landgrab
