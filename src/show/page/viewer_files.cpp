#include "show/page/viewer_files.hpp"

#include <initializer_list>
#include <stdexcept>

namespace landgrab {

std::span<const ViewerFile> viewer_files() {
  static const std::initializer_list<ViewerFile> files{
#include "viewer.inc"
  };
  return {files.begin(), files.end()};
}

std::string_view viewer_file(std::string_view path) {
  for (const ViewerFile& file : viewer_files()) {
    if (file.path == path) return file.text;
  }
  throw std::logic_error("a file of the viewer is missing from the build");
}

}  // namespace landgrab
