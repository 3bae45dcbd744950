#include "process/sandbox.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "core/error.hpp"
#include "process/child.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 7> system_folders{"usr",   "bin",   "sbin",  "lib",
                                                         "lib32", "lib64", "libx32"};
/// What languages' runtimes need of /etc. The rest of it holds secrets and users' names.
constexpr std::array<std::string_view, 8> runtime_settings{
    "alternatives", "fonts", "java", "ld.so", "localtime", "matplotlibrc", "mono", "python"};

std::vector<std::string> bare_sandbox() {
  const auto programs = find_programs("bwrap", environment_variable("PATH"));
  if (programs.empty()) throw InputError("--sandbox needs bubblewrap: install that package");
  std::vector<std::string> words = split_command(
      "--unshare-all --die-with-parent --new-session --cap-drop ALL --hostname sandbox "
      "--proc /proc --dev /dev --size 67108864 --tmpfs /dev/shm --remount-ro /dev "
      "--size 268435456 --tmpfs /tmp --chdir /tmp");
  words.insert(words.begin(), programs.front());
  for (const std::string_view folder : system_folders) {
    const std::string path = '/' + std::string(folder);
    if (std::filesystem::is_symlink(path)) {
      words.insert(words.end(), {"--symlink", std::filesystem::read_symlink(path), path});
    } else {
      words.insert(words.end(), {"--ro-bind-try", path, path});
    }
  }
  for (const auto& entry : std::filesystem::directory_iterator("/etc")) {
    const std::string name = entry.path().filename();
    if (std::ranges::any_of(runtime_settings,
                            [&](auto prefix) { return name.starts_with(prefix); })) {
      words.insert(words.end(), {"--ro-bind-try", entry.path(), entry.path()});
    }
  }
  return words;
}

}  // namespace

Sandbox::Sandbox() : words_(bare_sandbox()) {}

bool Sandbox::is_system_path(const std::filesystem::path& path) {
  const auto in_system_folder = [](const std::filesystem::path& name) {
    const std::filesystem::path below_root = name.relative_path();
    return name.is_absolute() && !below_root.empty() &&
           std::ranges::count(system_folders, below_root.begin()->string()) > 0;
  };
  return in_system_folder(path) && in_system_folder(weakly_canonical(path));
}

void Sandbox::show(const std::filesystem::path& outside, const std::filesystem::path& inside) {
  words_.insert(words_.end(), {"--ro-bind", canonical(outside), inside});
}

void Sandbox::show_writable(const std::filesystem::path& outside,
                            const std::filesystem::path& inside) {
  words_.insert(words_.end(), {"--bind", canonical(outside), inside});
}

Command Sandbox::confine(const Command& command) const {
  // Each sandbox is tried once, since a bot that failed to be confined would look as if it crashed.
  static std::mutex mutex;
  static std::set<std::vector<std::string>> proven;
  const std::scoped_lock lock(mutex);
  try {
    if (!proven.contains(words_)) first_line_of(wrap({{"/bin/echo"}, {}}));
  } catch (const InputError& error) {
    throw InputError("--sandbox does not work here, so nothing is played: {}", error.what());
  }
  proven.insert(words_);
  return wrap(command);
}

Command Sandbox::wrap(const Command& command) const {
  Command confined{words_, command.environment};
  confined.words.insert(confined.words.end(), {"--remount-ro", "/", "--"});
  confined.words.insert(confined.words.end(), command.words.begin(), command.words.end());
  confined.set_variable("PATH", search_path);
  confined.set_variable("HOME", "/tmp");
  confined.set_variable("LANG", "C.UTF-8");
  return confined;
}

}  // namespace landgrab
