#include "arena/store/stored_bots.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace landgrab {

bool is_league_copy(const std::string& bot) {
  const std::filesystem::path path(bot);
  const std::string hash = path.filename();
  return path.parent_path().filename() == "bots" && hash.size() >= 16 &&
         hash.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::string located_in(const std::string& home, const std::string& bot) {
  if (home.empty() || !is_stored_bot(bot)) return bot;
  return std::filesystem::path(home) / bot;
}

Fixture located_in(const std::string& home, Fixture fixture) {
  for (std::size_t seat = 0; seat < fixture.bots.size() && !home.empty(); ++seat) {
    std::string& bot = fixture.bots[seat];
    if (!is_stored_bot(bot)) continue;
    // The name includes the hash, because a worker's folder serves any number of leagues.
    const std::string precomp = fmt::format("precomp/{}-{}", fixture.seats[seat].name,
                                            bot.substr(stored_bot_prefix.size(), 8));
    fixture.launch.class_files[seat].precomp_folder = std::filesystem::path(home) / precomp;
    bot = located_in(home, bot);
  }
  return fixture;
}

}  // namespace landgrab
