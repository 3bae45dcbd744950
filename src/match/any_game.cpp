#include "match/any_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

void AnyGame::check_player_count(std::size_t players) const {
  const int least = info().min_players;
  const int most = info().max_players;
  if (std::cmp_greater_equal(players, least) && std::cmp_less_equal(players, most)) return;
  const std::string range =
      least == most ? fmt::format("{}", least) : fmt::format("{} to {}", least, most);
  throw InputError("{} takes {} bots, not {}", info().name, range, players);
}

std::vector<std::string> AnyGame::arguments(const Settings& options) const {
  std::vector<std::string> words;
  for (const auto& [name, value] : options.changes())
    words.insert(words.end(), {"--" + name, value});
  return words;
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
