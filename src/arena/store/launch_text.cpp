#include "arena/store/launch_text.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "process/command.hpp"

namespace landgrab {

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_quoted(word);
  return line;
}

std::vector<std::pair<std::string, std::string>> launch_settings(const LaunchOptions& launch) {
  return {{"--python", launch.python},
          {"--memory-mb", launch.memory_mb > 0 ? std::to_string(launch.memory_mb) : ""},
          {"--start-seconds", launch.start_seconds ? fmt::format("{}", *launch.start_seconds) : ""},
          {"--sandbox", launch.sandbox ? "on" : ""},
          {"--sandbox-read", shell_line(launch.sandbox_reads)}};
}

LaunchOptions launch_from(const std::function<std::string(const std::string& flag)>& setting) {
  LaunchOptions launch;
  launch.python = setting("--python");
  launch.memory_mb = static_cast<int>(parse_integer(setting("--memory-mb")).value_or(0));
  launch.start_seconds = parse_real(setting("--start-seconds"));
  launch.sandbox = !setting("--sandbox").empty();
  launch.sandbox_reads = split_command(setting("--sandbox-read"));
  return launch;
}

std::vector<std::string> launch_arguments(const LaunchOptions& launch) {
  std::vector<std::string> words;
  for (const auto& [flag, value] : launch_settings(launch)) {
    if (!value.empty() && !flag.starts_with("--sandbox")) words.insert(words.end(), {flag, value});
  }
  if (launch.sandbox) words.emplace_back("--sandbox");
  for (const std::string& path : launch.sandbox_reads) {
    words.insert(words.end(), {"--sandbox-read", path});
  }
  return words;
}

}  // namespace landgrab
