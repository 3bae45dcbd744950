#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "core/error.hpp"
#include "process/descriptor.hpp"

namespace landgrab {

/// Makes a new folder for this user alone, which the caller may remove. Throws InputError.
inline std::filesystem::path make_temporary_folder() {
  std::string path = std::filesystem::temp_directory_path() / "landgrab-XXXXXX";
  if (mkdtemp(path.data()) != nullptr) return path;
  throw InputError("cannot make a temporary folder: {}", system_reason());
}

/// Such a folder, which is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string operator/(const char* name) const { return path_ / name; }

 private:
  std::filesystem::path path_ = make_temporary_folder();
};

}  // namespace landgrab
