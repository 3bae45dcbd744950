#include "arena/run/repeat_command.hpp"

#include <fmt/format.h>

#include <map>
#include <vector>

#include "arena/run/job.hpp"
#include "arena/store/revisions.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "match/external/launch_text.hpp"

namespace landgrab {

std::string repeat_command(const RunReader& reader, const Pairing& pairing) {
  const AnyGame& game = reader.game();
  Fixture fixture = reader.fixture(pairing);
  if (!fixture.position) return play_command(game, fixture);
  // The position's file supplies every option that the run did not replace.
  std::vector<std::string> words{"--from", reader.position_name(pairing.variant)};
  for (const Parameter& option : game.info().options) {
    const std::string flag = "--" + option.name;
    if (reader.find_setting(flag).value_or("").empty()) continue;
    words.insert(words.end(), {flag, option.text_of(fixture.options.real(option.name))});
  }
  fixture.options = game.options();
  return fmt::format("{} {}", play_command(game, fixture), shell_line(words));
}

std::string changed_files_warning(const RunReader& reader) {
  std::vector<std::string> bots;
  for (const Entrant& entrant : reader.entrants()) bots.push_back(entrant.bot);
  for (const BotInfo* bot : built_in_among(reader.game(), bots)) {
    // A league has a version of the bot for each revision.
    const std::string stored = reader.find_setting(revision_setting(*bot)).value_or("1");
    if (!reader.home().empty() || stored == std::to_string(bot->revision)) continue;
    return fmt::format(
        "the built-in bot {} has changed since these games, so a command may play "
        "another game",
        quote(bot->name));
  }
  std::map<std::string, BotFiles> now;
  for (const BotFile& file : reader.bot_files()) {
    try {
      const auto bot =
          now.try_emplace(file.bot, reader.game(), std::vector{file.bot}, reader.launch()).first;
      if (bot->second.has(file)) continue;
    } catch (const InputError&) {
      // The bot is no longer there.
    }
    return fmt::format(
        "the bot file {} has changed since these games, or is not found from this folder, so a "
        "command may play another game",
        quote(file.path));
  }
  return "";
}

}  // namespace landgrab
