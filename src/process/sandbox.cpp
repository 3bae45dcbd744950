#include "process/sandbox.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "process/child.hpp"
#include "process/platform.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 7> system_folders{"usr",   "bin",   "sbin",  "lib",
                                                         "lib32", "lib64", "libx32"};
/// What languages' runtimes need of /etc. The rest of it holds secrets and users' names.
constexpr std::array<std::string_view, 8> runtime_settings{
    "alternatives", "fonts", "java", "ld.so", "localtime", "matplotlibrc", "mono", "python"};

std::vector<std::string> bare_sandbox() {
  if (!platform::can_limit_processes()) throw InputError("--sandbox works only on Linux");
  const auto programs = find_programs("bwrap", environment_variable("PATH"));
  if (programs.empty()) throw InputError("--sandbox needs bubblewrap: install that package");
  std::vector<std::string> words = split_command(
      "--unshare-all --die-with-parent --new-session --cap-drop ALL --hostname sandbox "
      "--proc /proc --dev /dev --size 67108864 --tmpfs /dev/shm --remount-ro /dev "
      "--size 268435456 --tmpfs /tmp");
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

/// Ubuntu 24.04 lets a program use its namespaces only if an AppArmor profile says so. Otherwise
/// bubblewrap fails with one of these messages.
std::string apparmor_advice(std::string_view error, const std::string& bubblewrap) {
  const auto says = [&](std::string_view words) { return error.find(words) != std::string::npos; };
  if (!says("RTM_NEWADDR") && !says("uid map") && !says("namespace")) return "";
  return fmt::format(
      "; if AppArmor forbids user namespaces, as on Ubuntu 24.04, allow them for bubblewrap with: "
      "echo 'abi <abi/4.0>, profile bwrap {} flags=(unconfined) {{ userns, }}' | "
      "sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap",
      bubblewrap);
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

void Sandbox::limit(int processes, int file_mb) {
  // The limits are set inside, where the kernel counts the sandbox's processes alone.
  const auto programs = find_programs("prlimit", search_path);
  if (programs.empty()) return;
  prefix_ = {programs.front(), fmt::format("--fsize={}", std::int64_t{file_mb} << 20)};
  rlimit allowed{};
  getrlimit(RLIMIT_NPROC, &allowed);
  if (platform::counts_processes_per_sandbox() && std::cmp_less(processes, allowed.rlim_max)) {
    prefix_.push_back(fmt::format("--nproc={}", processes));
  }
  prefix_.emplace_back("--");
}

Command Sandbox::confine(const Command& command) const {
  // Each sandbox is tried once, since a bot that failed to be confined would look as if it crashed.
  static std::mutex mutex;
  static std::set<std::vector<std::string>> proven;
  const std::scoped_lock lock(mutex);
  try {
    if (!proven.contains(words_)) first_line_of(wrap({{"/bin/echo"}, {}}));
  } catch (const InputError& error) {
    throw InputError("--sandbox does not work here, so nothing is played: {}{}", error.what(),
                     apparmor_advice(error.what(), words_[0]));
  }
  proven.insert(words_);
  return wrap(command);
}

Command Sandbox::wrap(const Command& command) const {
  static const std::string filter = platform::system_call_filter();
  Command confined{words_, command.environment, "", filter};
  confined.words.insert(
      confined.words.end(),
      {"--seccomp", std::to_string(Command::extra_input_descriptor), "--chdir",
       command.directory.empty() ? "/tmp" : command.directory, "--remount-ro", "/", "--"});
  confined.words.insert(confined.words.end(), prefix_.begin(), prefix_.end());
  confined.words.insert(confined.words.end(), command.words.begin(), command.words.end());
  confined.set_variable("PATH", search_path);
  confined.set_variable("HOME", "/tmp");
  confined.set_variable("LANG", "C.UTF-8");
  return confined;
}

}  // namespace landgrab
