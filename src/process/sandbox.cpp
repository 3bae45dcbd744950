#include "process/sandbox.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/child.hpp"
#include "process/platform.hpp"

namespace landgrab {
namespace {

constexpr std::array<std::string_view, 7> system_folders{"usr",   "bin",   "sbin",  "lib",
                                                         "lib32", "lib64", "libx32"};
/// What languages' runtimes need of /etc. The rest of it holds secrets and users' names.
constexpr std::string_view runtime_settings =
    "R alternatives dotnet fonts fpc java ld.so localtime matplotlibrc mime.types mono os-release "
    "perl php protocols python services timezone";

/// Stand-ins for the files of /etc in which libraries look up the user and the machine.
std::vector<std::pair<std::string, std::string>> made_up_settings() {
  return {{"/etc/passwd", fmt::format("bot:x:{}:{}:bot:/tmp:/bin/sh\n", getuid(), getgid())},
          {"/etc/group", fmt::format("bot:x:{}:\n", getgid())},
          {"/etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n"},
          {"/etc/machine-id", std::string(32, '1') + '\n'}};
}

std::vector<std::string> bare_sandbox() {
  if (!platform::can_limit_processes()) throw MachineError("the sandbox works only on Linux");
  const auto programs = find_programs("bwrap", environment_variable("PATH"));
  if (programs.empty()) throw MachineError("the sandbox needs bubblewrap: install that package");
  std::vector<std::string> words = split_command(
      "--unshare-all --die-with-parent --new-session --cap-drop ALL --hostname sandbox "
      "--proc /proc --dev /dev --size 67108864 --tmpfs /dev/shm --remount-ro /dev "
      "--size 268435456 --tmpfs /tmp --symlink /tmp /var/tmp "
      "--ro-bind-try /sys/devices/system/cpu /sys/devices/system/cpu");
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
    if (std::ranges::any_of(split(runtime_settings, ' '),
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

bool Sandbox::has_installed(const std::filesystem::path& path) const {
  return is_system_path(path) ||
         std::ranges::count(split(search_path_, ':'), path.parent_path().native()) > 0;
}

void Sandbox::show(const std::filesystem::path& outside, const std::filesystem::path& inside) {
  words_.insert(words_.end(), {"--ro-bind", canonical(outside), inside});
}

void Sandbox::show_writable(const std::filesystem::path& outside,
                            const std::filesystem::path& inside) {
  words_.insert(words_.end(), {"--bind", canonical(outside), inside});
}

void Sandbox::show(const Toolchain& toolchain) {
  show(toolchain.folder, toolchain.folder);
  if (!toolchain.variable.empty()) {
    words_.insert(words_.end(), {"--setenv", std::string(toolchain.variable), toolchain.folder});
  }
  const std::string programs = toolchain.programs;
  search_path_ =
      toolchain.replaces_system ? programs + ':' + search_path_ : search_path_ + ':' + programs;
}

void Sandbox::limit_processes(int processes) {
  // The limit is set inside, where the kernel counts the sandbox's processes alone.
  const auto programs = find_programs("prlimit", "/usr/bin:/bin");
  rlimit allowed{};
  getrlimit(RLIMIT_NPROC, &allowed);
  if (!programs.empty() && platform::counts_processes_per_sandbox() &&
      std::cmp_less(processes, allowed.rlim_max)) {
    prefix_ = {programs.front(), fmt::format("--nproc={}", processes), "--"};
  }
}

Command Sandbox::confine(const Command& command) const {
  // Each sandbox is tried once, since a bot that failed to be confined would look as if it crashed.
  static std::mutex mutex;
  static std::set<std::vector<std::string>> proven;
  const std::scoped_lock lock(mutex);
  try {
    if (!proven.contains(words_)) first_line_of(wrap({{"/bin/echo"}, {}}));
  } catch (const InputError& error) {
    throw MachineError("the sandbox does not work here, so nothing is played: {}{}", error.what(),
                       apparmor_advice(error.what(), words_[0]));
  }
  proven.insert(words_);
  return wrap(command);
}

Command Sandbox::wrap(const Command& command) const {
  static const std::string filter = platform::system_call_filter();
  Command confined{words_, command.environment, "", {filter}};
  for (const auto& [path, text] : made_up_settings()) {
    const std::size_t descriptor = Command::first_extra_input + confined.extra_inputs.size();
    confined.words.insert(confined.words.end(), {"--file", std::to_string(descriptor), path});
    confined.extra_inputs.push_back(text);
  }
  confined.words.insert(
      confined.words.end(),
      {"--seccomp", std::to_string(Command::first_extra_input), "--chdir",
       command.directory.empty() ? "/tmp" : command.directory, "--remount-ro", "/", "--"});
  confined.words.insert(confined.words.end(), prefix_.begin(), prefix_.end());
  confined.words.insert(confined.words.end(), command.words.begin(), command.words.end());
  confined.set_variable("PATH", search_path_);
  confined.set_variable("HOME", "/tmp");
  confined.set_variable("USER", "bot");
  confined.set_variable("LOGNAME", "bot");
  confined.set_variable("LANG", "C.UTF-8");
  return confined;
}

}  // namespace landgrab
