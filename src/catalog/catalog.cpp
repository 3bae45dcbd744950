#include "catalog/catalog.hpp"

#include "bots/bttc/champion.hpp"
#include "bots/bttc/elbow.hpp"
#include "bots/bttc/minimax.hpp"
#include "bots/bttc/rectangle.hpp"
#include "bots/bttc/simple.hpp"
#include "bots/voronoi/champion.hpp"
#include "bots/voronoi/simple.hpp"
#include "bots/voronoi/sparring.hpp"
#include "bttc/encoding.hpp"
#include "bttc/protocol.hpp"
#include "match/game_of.hpp"
#include "voronoi/encoding.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab {

Games all_games() {
  static const GameOf<voronoi::Voronoi> voronoi_game({
      voronoi::idle_bot(),
      voronoi::random_bot(),
      voronoi::fan_bot(),
      voronoi::wall_bot(),
      voronoi::squads_bot(),
      voronoi::raider_bot(),
      voronoi::champion_bot(),
  });
  static const GameOf<bttc::BackToTheCode> bttc_game({
      bttc::idle_bot(),
      bttc::random_bot(),
      bttc::nearest_bot(),
      bttc::elbow_bot(),
      bttc::minimax_bot(),
      bttc::rectangle_bot(),
      bttc::champion_bot(),
  });
  static const std::array<const AnyGame*, 2> games{&voronoi_game, &bttc_game};
  return games;
}

}  // namespace landgrab
