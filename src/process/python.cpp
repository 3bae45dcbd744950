#include "process/python.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/child.hpp"
#include "process/platform.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

/// Finding the modules is enough here, and far quicker than importing them.
Python examine_python(const fs::path& program, const std::vector<std::string>& modules) {
  constexpr const char* question = R"(
import sys
sys.path[:] = filter(None, sys.path)  # Nothing in the working folder may run.
import importlib.util, os
for name in sys.argv[1:]:
    if not importlib.util.find_spec(name):
        sys.exit(f"it has no module {name}")
print(*map(os.path.abspath, [sys.executable, sys.prefix, sys.base_prefix]), sep="\0")
)";
  Command command{{program, "-c", question}, inherited_environment()};
  command.words.insert(command.words.end(), modules.begin(), modules.end());
  const std::string line = first_line_of(command);
  const auto parts = split(line, '\0');
  if (parts.size() != 3) throw InputError("it is not Python 3");
  return {std::string(parts[0]), {parts.begin() + 1, parts.end()}};
}

/// The python3 of the environment in which this program is installed comes first. It can import
/// landgrab, even if that environment was never activated.
std::string python_search_path() {
  std::string usual = environment_variable("PATH") + ":/usr/bin";
  for (fs::path folder = platform::own_program().parent_path();
       folder.has_relative_path() && folder != "/usr"; folder = folder.parent_path()) {
    const std::string programs = folder / "bin";
    if (!find_programs("python3", programs).empty()) return fmt::format("{}:{}", programs, usual);
  }
  return usual;
}

Python search_python(const std::string& chosen, const std::vector<std::string>& modules,
                     const std::string& advice) {
  if (chosen.empty()) {
    for (const fs::path& program : find_programs("python3", python_search_path())) {
      try {
        return examine_python(program, modules);
      } catch (const InputError&) {
        continue;
      }
    }
    if (modules.empty()) throw MachineError("no python3 was found: {}", advice);
    throw MachineError("no python3 has {}: {}", fmt::join(modules, " and "), advice);
  }
  const auto found = find_programs(chosen, python_search_path());
  const bool is_bare_name = chosen.find('/') == std::string::npos;
  try {
    return examine_python(is_bare_name && !found.empty() ? found.front() : fs::path(chosen),
                          modules);
  } catch (const InputError& error) {
    throw MachineError("the interpreter {} will not do ({}): {}", quote(chosen), error.what(),
                       advice);
  }
}

}  // namespace

Python find_python(const std::string& chosen, const std::vector<std::string>& modules,
                   const std::string& advice) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::vector<std::string>>, Python> known;
  const std::scoped_lock lock(mutex);
  const std::pair key(chosen, modules);
  if (!known.contains(key)) known.emplace(key, search_python(chosen, modules, advice));
  return known.at(key);
}

}  // namespace landgrab
