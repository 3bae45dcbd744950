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

}  // namespace landgrab
