#include "match/any_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "match/bot_string.hpp"
#include "match/outside_bot.hpp"
#include "match/own_modules.hpp"

namespace landgrab {

std::vector<std::string> AnyGame::files_of(std::string_view bot) const {
  std::vector<std::string> files;
  if (find_built_in(bots(), bot)) return files;
  for (const std::string& file : OutsideBot::files_of(bot)) {
    if (file.ends_with(".py")) {
      std::ranges::copy(own_modules(file, {}), std::back_inserter(files));
    } else {
      files.push_back(file);
    }
  }
  return files;
}

void AnyGame::check_player_count(std::size_t players) const {
  const int least = info().min_players;
  const int most = info().max_players;
  if (std::cmp_greater_equal(players, least) && std::cmp_less_equal(players, most)) return;
  const std::string range =
      least == most ? fmt::format("{}", least) : fmt::format("{} to {}", least, most);
  throw InputError("{} takes {} bots, not {}", info().name, range, players);
}

const AnyGame& find_game(Games games, std::string_view name) {
  std::vector<std::string_view> names;
  for (const AnyGame* game : games) {
    if (equal_ignoring_case(game->info().name, name)) return *game;
    names.push_back(game->info().name);
  }
  throw InputError("unknown game {}: choose {}", quote(name), fmt::join(names, " or "));
}

}  // namespace landgrab
