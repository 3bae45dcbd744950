#include "compat/own_modules.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/text.hpp"

namespace landgrab {

namespace fs = std::filesystem;

std::string source_of(const fs::path& file) {
  std::ostringstream source;
  source << std::ifstream(file).rdbuf();
  return source.str();
}

std::vector<fs::path> own_modules(const fs::path& file, const std::vector<std::string>& rivals) {
  std::vector<fs::path> modules{file};
  const auto consider = [&](std::string_view name) {
    const fs::path module = file.parent_path() / (std::string(name) + ".py");
    std::error_code ignored;
    const auto is_it = [&](const fs::path& other) { return equivalent(module, other, ignored); };
    if (fs::is_regular_file(symlink_status(module, ignored)) &&
        std::ranges::none_of(modules, is_it) && std::ranges::none_of(rivals, is_it) &&
        source_of(module).find("class Player") == std::string::npos) {
      modules.push_back(module);
    }
  };
  for (std::size_t next = 0; next < modules.size(); ++next) {  // NOLINT(*-loop-convert): it grows.
    std::string source = source_of(modules[next]);
    std::ranges::replace_if(
        source, [](char letter) { return letter == '.' || letter == ',' || letter == '/'; }, ' ');
    for (std::string_view line : split(source, '\n')) {
      if (line.find("import ") == std::string_view::npos) continue;
      for (std::string_view word; !(word = take_word(line)).empty();) consider(word);
    }
  }
  return modules;
}

}  // namespace landgrab
