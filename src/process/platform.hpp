// The services that differ between operating systems. platform_linux.cpp implements them for Linux.

#pragma once

#include <filesystem>
#include <vector>

#include "process/descriptor.hpp"

namespace landgrab::platform {

/// The absolute path of the running program.
std::filesystem::path own_program();

/// The numbers of the cores on which this thread may run.
std::vector<int> allowed_cores();
/// Binds the calling thread, and the bots that it starts, to one core. Returns false if the system
/// refuses or cannot do that.
bool pin_this_thread(int core);

/// A temporary file that is gone once this object is.
class TemporaryFile {
 public:
  /// Throws std::system_error.
  TemporaryFile();
  ~TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const Descriptor& descriptor() const { return descriptor_; }
  /// A path by which this process can open the file again.
  const std::string& path() const { return path_; }

 private:
  Descriptor descriptor_;
  std::string path_;
};

}  // namespace landgrab::platform
