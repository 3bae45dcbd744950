#include "bots/voronoi/common/unit_plans.hpp"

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

std::vector<Cell> border_of(const Bitboard& cells, int size) {
  std::vector<Cell> border;
  const Row on_board = RowSpan{0, static_cast<std::uint8_t>(size)}.cells();
  for (int x = 0; x < size; ++x) {
    const Row inner =
        cells.rows[std::max(x - 1, 0)] & cells.rows[x] & cells.rows[std::min(x + 1, size - 1)];
    for (Row edge = cells.rows[x] & widened(on_board & ~inner); edge != 0; edge &= edge - 1)
      border.push_back({x, first_cell(edge)});
  }
  return border;
}

Point entry_point(Point from, Cell cell, Point aim) {
  const Point wanted = nearest_in(cell, advanced(from, aim));
  if (distance(from, wanted) <= 1) return wanted;
  const Point door = nearest_in(cell, from);
  const Point along = wanted - door;
  const double length = dot(along, along);
  if (length < 1e-12) return door;
  const double lean = dot(door - from, along);
  const double room = std::max(0.0, 1 - dot(door - from, door - from));
  return door + along * ((std::sqrt(lean * lean + length * room) - lean) / length);
}

void set_moves(const Army& army, std::span<const Point> steps, Moves& moves) {
  moves.assign(army.size(), Move{});
  for (std::size_t index = 0; index < army.size(); ++index) {
    if (distance(place_of(army[index]), steps[index]) > 1e-9)
      moves[index] = move_towards(army[index], steps[index]);
  }
}

}  // namespace landgrab::voronoi
