#include "arena/report/rating.hpp"

#include "stats/bradley_terry.hpp"

namespace landgrab {

std::vector<Estimate> rate(int entrants, const GameSource& games) {
  return bradley_terry_ratings(entrants, [&](const std::function<void(const Duel&)>& visit) {
    games([&](const GameRow& game) {
      for_each_duel(game, [&](int seat, int other) {
        const double win = game.scores[seat] > game.scores[other] ? 1 : 0;
        const double points = game.scores[seat] == game.scores[other] ? 0.5 : win;
        visit({game.block, game.entrants[seat], game.entrants[other], points});
      });
    });
  });
}

}  // namespace landgrab
