#include "bots/voronoi/champion/unit_plans.hpp"

#include <numeric>
#include <tuple>
#include <utility>

namespace landgrab::voronoi {

void UnitPlans::update(const Army& army, const DistanceField& enemies, Cell home) {
  const std::vector<UnitPlan> known = std::exchange(units, {});
  auto next = known.begin();
  for (const Unit& unit : army) {
    while (next != known.end() && next->id < unit.id) ++next;
    const bool is_known = next != known.end() && next->id == unit.id;
    units.push_back(is_known ? *next : UnitPlan{.id = unit.id, .post = unit.cell()});
    units.back().place = place_of(unit);
  }

  std::vector<int> order(army.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int index) {
    return std::tuple(enemies.squared(army[index].cell()), units[index].is_reserve, index);
  });
  const Unit* guard = nearest_unit(army, centre_of(home));
  searched.clear();
  followers.clear();
  // One unit for each square of 1, 2, 4 or 8 cells a side, and any that holds a post.
  std::array<Bitboard, 4> taken{};
  for (const int index : order) {
    const Cell cell = army[index].cell();
    const int squared = enemies.squared(cell);
    const int level = squared <= 4 * 4 ? 0 : squared <= 8 * 8 ? 1 : squared <= 16 * 16 ? 2 : 3;
    const Cell square{cell.x >> level, cell.y >> level};
    const bool matters =
        !taken[level].has(square) || !units[index].is_reserve || &army[index] == guard;
    (matters ? searched : followers).push_back(index);
    taken[level].add(square);
  }
}

}  // namespace landgrab::voronoi
