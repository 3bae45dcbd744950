#include "bots/voronoi/grandmaster/forecast.hpp"

#include <algorithm>
#include <array>

namespace landgrab::voronoi {
namespace {

/// A larger army is thinned out where it is far from our units.
constexpr std::size_t most_kept_whole = 50;

/// Keeps one unit in each square of 1, 2, 4 or 8 cells a side, by its range to our units.
class EnemyThinner {
 public:
  bool keeps(Cell cell, double range) {
    const int level = std::min(3, static_cast<int>(range / 8));
    const Cell square{cell.x >> level, cell.y >> level};
    if (taken_[level].has(square)) return false;
    taken_[level].add(square);
    return true;
  }

 private:
  std::array<Bitboard, 4> taken_{};
};

}  // namespace

void forecast_enemies(const View& view, const MovePredictor& predictor, double extra_days,
                      EnemyForecast& forecast) {
  const Rules& rules = view.state.rules();
  const bool spawns_again = rules.spawned_by(rules.days) > rules.spawned_by(view.state.day());
  Bitboard possible{};
  for (int seat = 0; seat < seats; ++seat) {
    Army& army = forecast.enemies[seat];
    army.clear();
    const auto& tracks = predictor.tracks(seat);
    EnemyThinner thinner;
    for (const MovePredictor::Track& track : tracks) {
      // An enemy that is already close is about to react, so its drift says little.
      const double days = std::min(extra_days, track.range / 3);
      const Point place = within_board(track.tomorrow + track.drift * days, rules.size);
      if (tracks.size() <= most_kept_whole || thinner.keeps(place.cell(), track.range))
        army.push_back({track.id, place.x, place.y});
      possible.add(place.cell());
      if (extra_days == 0)
        for_each_cell_in_reach(track.place, rules.size, [&](Cell cell) { possible.add(cell); });
    }
    // Expecting the next recruit at a captured home keeps a unit of ours on watch there.
    if (seat != view.seat && army.empty() && spawns_again) {
      const Point home = centre_of(rules.home(seat));
      army.push_back({0, home.x, home.y});
      possible.add(home.cell());
    }
  }
  forecast.survey(rules, possible);
}

}  // namespace landgrab::voronoi
