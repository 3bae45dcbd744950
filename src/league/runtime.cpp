#include "league/runtime.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/line_reader.hpp"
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

// Prints what is wrong with the first of its arguments that the interpreter does not satisfy.
constexpr const char* check_requirements = R"py(
import sys
sys.path[:] = filter(None, sys.path)
import os, re
try:
    from packaging.requirements import Requirement
except ImportError:
    try:
        from pip._vendor.packaging.requirements import Requirement
    except ImportError:
        Requirement = None

def key(name):
    return re.sub(r"[-_.]+", "-", name).lower()

installed = {}
for folder in filter(os.path.isdir, sys.path):
    for entry in os.listdir(folder):
        name, version, *_ = *entry.rsplit(".", 1)[0].split("-"), ""
        if entry.endswith("-info") and not installed.get(key(name)):
            installed[key(name)] = version

def fault(text):
    if Requirement:
        wanted = Requirement(text)
        if wanted.marker and not wanted.marker.evaluate():
            return ""
        if wanted.extras:
            raise ValueError("list the packages of its extras instead")
        name, allows = wanted.name, lambda v: not wanted.specifier or wanted.specifier.contains(v, True)
    else:
        plain = re.fullmatch(r"([\w.-]+)(?:==([\w.+!]+))?", text)
        if not plain:
            raise ValueError("that needs pip or packaging, so install one, or write NAME==VERSION")
        name, allows = plain[1], lambda v: plain[2] in (None, v)
    version = installed.get(key(name))
    if version is not None and allows(version):
        return ""
    found = f", but {version}" if version else ""
    return f"has no {text!r}{found}: install it, or name another with --python"

for text in sys.argv[1:]:
    try:
        problem = fault(text)
    except Exception as error:
        problem = f"cannot check {text!r}: " + str(error).partition("\n")[0]
    if problem:
        break
print(problem)
)py";

/// What a line of a requirements.txt requires, without where pip is to get it. May be empty.
std::string requirement_in(std::string_view line) {
  constexpr std::size_t most_bytes = 200;
  constexpr std::array<std::string_view, 12> about_sources{
      "-i",    "--index-url",     "--extra-index-url", "--no-index",
      "-f",    "--find-links",    "--trusted-host",    "--require-hashes",
      "--pre", "--prefer-binary", "--only-binary",     "--no-binary"};
  if (line.starts_with('-')) {
    const std::string_view option = line.substr(0, line.find_first_of(" ="));
    if (std::ranges::count(about_sources, option) > 0) return "";
    throw InputError("{} cannot be checked: list the packages themselves", quote(option));
  }
  line = line.substr(0, line.find(" --hash"));
  std::string text(line.substr(0, line.find_first_of(";@")));
  std::erase(text, ' ');
  if (const std::size_t marker = line.find(';'); marker != std::string_view::npos) {
    text += trimmed(line.substr(marker));
  }
  if (text.size() > most_bytes || printable(text) != text) {
    throw InputError("{} is not a package", quote(line));
  }
  return text;
}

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
  std::string whole;
  for (bool has_more = true; has_more;) {
    const auto next = lines.next();
    has_more = next.has_value();
    const std::string_view line = next.value_or("");
    whole += trimmed(line.substr(0, line.find('#')));
    if (whole.ends_with('\\')) {
      whole.back() = ' ';
      continue;
    }
    std::ranges::replace(whole, '\t', ' ');
    lines.located([&] {
      std::string text = requirement_in(std::exchange(whole, ""));
      if (text.empty()) return;
      if (packages.size() == most_packages) throw InputError("too many packages");
      packages.push_back(std::move(text));
    });
  }
  if (packages.empty()) {
    throw InputError("{} lists no package: for no list, give --packages ''", quote(path));
  }
  return packages;
}

void check_packages(const LaunchOptions& launch, const std::vector<std::string>& packages) {
  if (packages.empty()) return;
  const Python python = find_python(launch.python, {}, "");
  std::vector<std::string> call{python.program, launch.sandbox ? "-I" : "-B", "-c",
                                check_requirements};
  call.insert(call.end(), packages.begin(), packages.end());
  const std::string fault = first_line_of({call, inherited_environment()});
  if (fault.empty()) return;
  throw InputError("the interpreter {} {}", quote(python.program), printable(fault));
}

}  // namespace landgrab
