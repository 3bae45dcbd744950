#include "bots/voronoi/common/enemy_forecast.hpp"

namespace landgrab::voronoi {

void EnemyForecast::look_at_tomorrow(const View& view, const MovePredictor& predictor,
                                     const ForecastWeights& weights) {
  const Rules& rules = view.state.rules();
  Bitboard possible{};
  for (int seat = 0; seat < seats; ++seat) {
    enemies[seat].clear();
    for (const MovePredictor::Track& track : predictor.tracks(seat)) {
      enemies[seat].push_back({track.id, track.tomorrow.x, track.tomorrow.y});
      const Point place = weights.inside != 0 ? track.place : centre_of(track.place.cell());
      for_each_cell_in_reach(place, rules.size, [&](Cell cell) { possible.add(cell); });
    }
  }
  survey(rules, possible);
}

void EnemyForecast::look_further(const View& view, const MovePredictor& predictor,
                                 const ForecastWeights& weights) {
  const Rules& rules = view.state.rules();
  const int days_left = rules.days - view.state.day();
  const bool spawns_again = rules.spawned_by(rules.days) > rules.spawned_by(view.state.day());
  for (int seat = 0; seat < seats; ++seat) {
    enemies[seat].clear();
    for (const MovePredictor::Track& track : predictor.tracks(seat)) {
      const double days = std::clamp(weights.lead * track.range - 1, 0.0, days_left / 2.0);
      const Point place = within_board(track.tomorrow + track.drift * days, rules.size);
      enemies[seat].push_back({track.id, place.x, place.y});
    }
    // The recruit to come keeps a unit of ours on watch at a captured home.
    if (seat != view.seat && enemies[seat].empty() && spawns_again) {
      const Point home = centre_of(rules.home(seat));
      enemies[seat].push_back({0, home.x, home.y});
    }
  }
  survey(rules, cells_in_reach(rules.size));
}

void EnemyForecast::look_at_opening(const View& view, const MovePredictor& predictor,
                                    const ForecastWeights& weights, double days) {
  const Rules& rules = view.state.rules();
  const int wait = days_to_next_recruit(view.state);
  for (int seat = 0; seat < seats; ++seat) {
    enemies[seat].clear();
    if (seat == view.seat) continue;
    const auto expect = [&](Point place) {
      place = within_board(place, rules.size);
      enemies[seat].push_back({0, place.x, place.y});
    };
    for (const MovePredictor::Track& track : predictor.tracks(seat)) {
      const Point drift = view.state.day() == 1 ? outwards(seat, 0.5) : track.drift;
      expect(track.tomorrow + drift * std::min(days - 1, weights.advance * track.range));
    }
    const double radius = std::min((days - wait) * weights.fan, 0.4 * rules.size);
    if (radius <= 0) continue;
    for (const double share : {0.1, 0.5, 0.9})
      expect(centre_of(rules.home(seat)) + outwards(seat, share) * radius);
  }
  survey(rules, cells_in_reach(rules.size));
}

Bitboard EnemyForecast::cells_in_reach(int size) const {
  Bitboard cells{};
  for (const Army& army : enemies) {
    for (const Unit& unit : army)
      for_each_cell_in_reach(place_of(unit), size, [&](Cell cell) { cells.add(cell); });
  }
  return cells;
}

void EnemyForecast::survey(const Rules& rules, const Bitboard& possible) {
  without_us.survey(enemies, rules);
  Bitboard expected{};
  for (const Army& army : enemies) {
    for (const Unit& unit : army) expected.add(unit.cell());
  }
  expected_field.measure(expected, rules.size);
  possible_field.measure(possible, rules.size);
  won.reset(expected_field, ClaimCache::Ties::left);
  denied.reset(expected_field, rules.set == RuleSet::statement
                                   ? ClaimCache::Ties::taken
                                   : ClaimCache::Ties::taken_but_on_shared_cells);
  certain.reset(possible_field, ClaimCache::Ties::left);
}

}  // namespace landgrab::voronoi
