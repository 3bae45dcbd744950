#include "process/browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include "core/text.hpp"
#include "process/command.hpp"

namespace landgrab {
namespace {

bool start_detached(std::vector<std::string> words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  // Or it would keep the server's port.
  posix_spawn_file_actions_addclosefrom_np(&streams, STDERR_FILENO + 1);
  posix_spawnattr_t own_session;
  posix_spawnattr_init(&own_session);
  posix_spawnattr_setflags(&own_session, POSIX_SPAWN_SETSID);
  const int error =
      posix_spawnp(nullptr, pointers[0], &streams, &own_session, pointers.data(), environ);
  posix_spawnattr_destroy(&own_session);
  posix_spawn_file_actions_destroy(&streams);
  return error == 0;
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
  const bool has_screen =
      !(environment_variable("DISPLAY") + environment_variable("WAYLAND_DISPLAY")).empty();
  return has_screen && start_detached({"xdg-open", address});
}

}  // namespace landgrab
