#include "league/runtime.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/line_reader.hpp"
#include "league/names.hpp"
#include "match/external/class_player.hpp"
#include "match/external/package/package_file.hpp"
#include "process/child.hpp"
#include "process/python.hpp"

namespace landgrab {
namespace {

// An installed package's metadata is named NAME-VERSION.dist-info, so listing the folders of the
// module path finds every package and version, and far sooner than importlib.metadata does.
constexpr const char* list_packages = R"(
import sys
sys.path[:] = filter(None, sys.path)
import os, zlib
names = sorted(name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder))
names = [name for name in names if name != "__pycache__"]
found = {" ".join(name.rsplit(".", 1)[0].split("-")[:2]) for name in names if name.endswith("-info")}
print(zlib.crc32(os.fsencode("/".join([sys.version, *names]))), *sorted(found, key=str.lower), sep="/")
)";

}  // namespace

std::string usual_interpreter(const GameInfo& game) try {
  return python_for(game, {}).program;
} catch (const InputError&) {
  return "";
}

Runtime Runtime::of(const LaunchOptions& launch) {
  Runtime runtime;
  std::string identity;
  try {
    const Python python = find_python(launch.python, {}, "");
    runtime.folders = python.folders;
    // A confined bot sees neither the user's own packages nor PYTHONPATH.
    const std::string line =
        first_line_of({{python.program, launch.sandbox ? "-I" : "-B", "-c", list_packages},
                       inherited_environment()});
    const auto parts = split(line, '/');
    identity = python.program + line;
    runtime.packages.assign(parts.begin() + 1, parts.end());
  } catch (const InputError&) {
    // Then the identity is that of no interpreter, and a league without Python bots plays on.
  }
  std::vector<std::string> shared = launch.sandbox_reads;
  for (std::string& path : shared) path += stamp_of(path);
  runtime.digest =
      sha256_of(fmt::format("{} {} {}", identity, launch.sandbox, shared)).substr(0, 16);
  return runtime;
}

std::vector<std::string> read_requirements(const std::string& path) {
  constexpr std::size_t most_packages = 2000;
  LineReader lines(path);
  std::vector<std::string> packages;
  while (const auto line = lines.next()) {
    std::string text(line->substr(0, line->find_first_of("#;")));
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t'; });
    if (text.empty()) continue;
    lines.located([&] {
      const std::string name = text.substr(0, text.find_first_of("=<>!~[@"));
      if (name.empty() || allowed_name(name) != name) {
        throw InputError("{} is not the name of a package", quote(*line));
      }
      if (packages.size() == most_packages) throw InputError("too many packages");
      const std::size_t equals = text.find("==");
      const bool is_exact = equals != std::string::npos && text.find_first_of("*,") == text.npos;
      packages.push_back(is_exact ? name + text.substr(equals) : name);
    });
  }
  return packages;
}

void check_packages(const LaunchOptions& launch, const std::vector<std::string>& packages) {
  if (packages.empty()) return;
  const std::vector<std::string> installed = Runtime::of(launch).packages;
  for (const std::string& package : packages) {
    const auto wanted = split(package, '=');
    const auto is_it = [&](const std::string& other) {
      const auto found = split(other, ' ');
      return loose_name_key(found[0]) == loose_name_key(wanted[0]) &&
             (wanted.size() == 1 || found.back() == wanted.back());
    };
    if (std::ranges::any_of(installed, is_it)) continue;
    throw InputError("the interpreter {} has no {}: install it, or name another with --python",
                     quote(launch.python.empty() ? "python3" : launch.python), quote(package));
  }
}

}  // namespace landgrab
