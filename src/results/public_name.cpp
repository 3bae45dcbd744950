#include "results/public_name.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "core/error.hpp"
#include "match/bot_string.hpp"
#include "process/command.hpp"

namespace landgrab {
namespace {

std::string last_part_of(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return std::filesystem::path(path).filename();
}

/// Whether it runs the bot that a later word names.
bool is_interpreter(std::string_view program) {
  constexpr std::array<std::string_view, 19> known{
      "bash", "bun",  "deno", "dotnet", "env",     "java", "julia", "kotlin", "lua", "mono",
      "node", "perl", "php",  "pypy",   "Rscript", "ruby", "scala", "python", "sh"};
  const std::string name = last_part_of(program);
  return std::ranges::count(known, name.substr(0, name.find_last_not_of("0123456789.") + 1)) > 0;
}

}  // namespace

bool names_no_file(const AnyGame& game, std::string_view bot) {
  try {
    const auto choice = find_built_in(game.bots(), bot);
    return choice && choice->settings.files().empty();
  } catch (const InputError&) {
    // A stored game may have parameters that its bot has since lost.
    return false;
  }
}

std::string public_name(const AnyGame& game, std::string_view bot) {
  if (const auto index = built_in_index(game.bots(), bot)) return game.bots()[*index].name;
  if (std::error_code ignored; std::filesystem::exists(bot, ignored)) return last_part_of(bot);
  std::vector<std::string> words;
  try {
    words = split_command(bot);
  } catch (const InputError&) {
    // An imported player's name, or the path of a file that has gone.
    return last_part_of(bot);
  }
  std::string name;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "-c" || word == "-e") break;  // Code follows.
    if (word == "-cp" || word == "-classpath") ++at;
    if (word.starts_with('-') || word.find('=') != std::string::npos) continue;
    name = last_part_of(word);
    if (!is_interpreter(word)) break;
  }
  return name;
}

}  // namespace landgrab
