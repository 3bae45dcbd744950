#include "process/browser.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "core/text.hpp"
#include "process/command.hpp"
#include "process/platform.hpp"

namespace landgrab {
namespace {

bool start_detached(std::vector<std::string> words) {
  if (words[0].find('/') == std::string::npos) {
    const auto found = find_programs(words[0], environment_variable("PATH"));
    if (!found.empty()) words[0] = found.front();
  }
  if (access(words[0].c_str(), X_OK) != 0) return false;
  const std::vector<char*> pointers = c_strings(words);
  const pid_t child = platform::fork_process();
  if (child != 0) return child > 0;
  setsid();
  const int nothing = open("/dev/null", O_RDWR);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) dup2(nothing, stream);
  // Otherwise the browser would keep the server's port open.
  platform::close_descriptors_from(STDERR_FILENO + 1);
  execv(pointers[0], pointers.data());
  _exit(127);
}

}  // namespace

bool open_in_browser(const std::string& address) {
  // By custom it is a list of commands, in which %s stands for the address.
  const std::string browsers = environment_variable("BROWSER");
  for (const std::string_view browser : split(browsers, ':')) {
    std::vector<std::string> words = split_command(browser);
    if (words.empty()) continue;
    if (browser.find("%s") == std::string_view::npos) words.emplace_back("%s");
    for (std::string& word : words) {
      if (const auto at = word.find("%s"); at != std::string::npos) word.replace(at, 2, address);
    }
    if (start_detached(std::move(words))) return true;
  }
#ifdef __APPLE__
  return start_detached({"open", address});
#else
  // Under WSL, this opens the browser of Windows.
  if (!environment_variable("WSL_DISTRO_NAME").empty() && start_detached({"wslview", address})) {
    return true;
  }
  const bool has_screen =
      !(environment_variable("DISPLAY") + environment_variable("WAYLAND_DISPLAY")).empty();
  return has_screen && start_detached({"xdg-open", address});
#endif
}

}  // namespace landgrab
