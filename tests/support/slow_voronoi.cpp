#include "support/slow_voronoi.hpp"

#include <bit>
#include <climits>
#include <map>

namespace landgrab::slow {

Owners owners(const voronoi::Armies& armies, const voronoi::Rules& rules) {
  std::map<std::pair<int, int>, unsigned> seats_on;
  for (int seat = 0; seat < voronoi::seats; ++seat) {
    for (const auto& unit : armies[seat]) seats_on[{unit.cell().x, unit.cell().y}] |= 1U << seat;
  }
  const std::vector<std::pair<std::pair<int, int>, unsigned>> occupied(seats_on.begin(),
                                                                       seats_on.end());
  Owners map(rules.size, std::vector<int>(rules.size));
  for (int x = 0; x < rules.size; ++x) {
    for (int y = 0; y < rules.size; ++y) {
      int least = INT_MAX;
      unsigned nearest = 0;
      for (const auto& [cell, seats] : occupied) {
        const int distance =
            (cell.first - x) * (cell.first - x) + (cell.second - y) * (cell.second - y);
        const bool ignored = rules.set == voronoi::RuleSet::class_2022 && std::popcount(seats) > 1;
        if ((ignored && distance > 0) || distance > least) continue;
        nearest = distance < least ? seats : nearest | seats;
        least = distance;
      }
      map[x][y] = std::popcount(nearest) == 1 ? std::countr_zero(nearest) : nobody;
    }
  }
  return map;
}

std::vector<std::vector<bool>> supplied(const Owners& map, int seat, Cell home) {
  const auto size = static_cast<int>(map.size());
  std::vector reached(size, std::vector<bool>(size));
  std::vector<Cell> pending{home};
  while (!pending.empty()) {
    const auto [x, y] = pending.back();
    pending.pop_back();
    if (x < 0 || y < 0 || x >= size || y >= size || map[x][y] != seat || reached[x][y]) continue;
    reached[x][y] = true;
    for (const int dx : {-1, 0, 1}) {
      for (const int dy : {-1, 0, 1}) pending.push_back({x + dx, y + dy});
    }
  }
  return reached;
}

std::vector<voronoi::Loss> losses(const voronoi::Armies& armies, const voronoi::Rules& rules) {
  const Owners map = owners(armies, rules);
  std::vector<voronoi::Loss> lost;
  for (int seat = 0; seat < voronoi::seats; ++seat) {
    const Cell home = rules.home(seat);
    const auto reached = supplied(map, seat, home);
    for (const auto& unit : armies[seat]) {
      const auto [x, y] = unit.cell();
      if (map[home.x][home.y] != seat) {
        lost.push_back({seat, unit.id, voronoi::Cause::home_lost});
      } else if (map[x][y] == nobody) {
        lost.push_back({seat, unit.id, voronoi::Cause::disputed_cell});
      } else if (!reached[x][y]) {
        lost.push_back({seat, unit.id, voronoi::Cause::cut_off});
      }
    }
  }
  return lost;
}

voronoi::Territory to_territory(const Owners& map) {
  voronoi::Territory territory;
  for (int x = 0; x < std::ssize(map); ++x) {
    for (int y = 0; y < std::ssize(map); ++y) {
      if (map[x][y] == nobody) continue;
      territory.controlled[map[x][y]].add({x, y});
      ++territory.cells[map[x][y]];
    }
  }
  return territory;
}

}  // namespace landgrab::slow
