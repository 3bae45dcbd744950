#pragma once

#include <filesystem>
#include <string>

#include "core/json.hpp"

namespace landgrab::serve {

/// The only files that the server reads for a page.
class Folder {
 public:
  static constexpr int max_depth = 4;
  static constexpr int max_searched = 20'000;
  static constexpr std::size_t max_listed = 500;

  /// Throws InputError.
  explicit Folder(const std::string& path);

  /// The real path of a file in it. Throws InputError for anything else, wherever links lead.
  std::string find(const std::string& name) const;

  /// The replays, tournaments and positions in it, known by their content, newest first.
  Json list() const;

 private:
  std::filesystem::path root_;
};

}  // namespace landgrab::serve
