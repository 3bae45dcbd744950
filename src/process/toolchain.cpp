#include "process/toolchain.hpp"

#include <algorithm>
#include <optional>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/child.hpp"
#include "process/sandbox.hpp"

namespace landgrab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view language_programs =
    "rustc c++ g++ clang++ go java kotlinc scala dotnet mono node deno bun ruby lua php julia ghc "
    "ocaml Rscript swift zig pypy3";

std::optional<Toolchain> toolchain_of(std::string_view name) try {
  const auto found = find_programs(name, environment_variable("PATH"));
  if (found.empty()) return std::nullopt;
  if (name == "rustc") {
    // rustup's programs only choose a toolchain, and lie beside the user's credentials.
    const fs::path root =
        first_line_of({{absolute(found[0]), "--print", "sysroot"}, inherited_environment(), "/"});
    return Toolchain{root, root / "bin", true};
  }
  const fs::path programs = canonical(found[0]).parent_path();
  if (name == "dotnet") return Toolchain{programs, programs, false, "DOTNET_ROOT"};
  if (name == "zig") return Toolchain{programs, programs};
  if (programs.filename() != "bin") return std::nullopt;
  return Toolchain{programs.parent_path(), programs};
} catch (const InputError&) {
  return std::nullopt;  // rustup has no toolchain yet.
}

}  // namespace

const std::vector<Toolchain>& users_toolchains() {
  static const std::vector<Toolchain> known = [] {
    std::vector<Toolchain> all;
    for (const std::string_view name : split(language_programs, ' ')) {
      const auto toolchain = toolchain_of(name);
      // ~/.local also holds the data of every other program.
      if (toolchain && !Sandbox::is_system_path(toolchain->programs) &&
          toolchain->folder.filename() != ".local" &&
          std::ranges::count(all, toolchain->folder, &Toolchain::folder) == 0) {
        all.push_back(*toolchain);
      }
    }
    return all;
  }();
  return known;
}

}  // namespace landgrab
