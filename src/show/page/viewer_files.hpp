#pragma once

#include <span>
#include <string_view>

namespace landgrab {

struct ViewerFile {
  /// Within viewer/.
  std::string_view path;
  std::string_view text;
};

/// The page's source, as it was when the program was built.
std::span<const ViewerFile> viewer_files();

std::string_view viewer_file(std::string_view path);

}  // namespace landgrab
