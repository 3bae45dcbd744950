#include "catalog/catalog.hpp"

#include <array>

/// The games, by their namespaces. Each has a file in games/ that lists its built-in bots.
#define LANDGRAB_GAMES(GAME) GAME(voronoi) GAME(bttc)

namespace landgrab {

#define LANDGRAB_DECLARE(game)    \
  namespace game {                \
  const AnyGame& catalog_entry(); \
  }
LANDGRAB_GAMES(LANDGRAB_DECLARE)

Games all_games() {
#define LANDGRAB_ENTRY(game) &game::catalog_entry(),
  static const std::array games{LANDGRAB_GAMES(LANDGRAB_ENTRY)};
  return games;
}

}  // namespace landgrab
