#include "voronoi/supply.hpp"

#include <algorithm>
#include <cassert>

namespace landgrab::voronoi {
namespace {

/// Breadth first from home. In each ring straight steps go first, so that the paths merge early.
void trace_supply(const Bitboard& controlled, Cell home, int size, std::vector<std::uint8_t>& map) {
  Bitboard unreached = controlled;
  constexpr std::array<Cell, 8> steps{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  std::vector<Cell> reached;
  const auto reach = [&](Cell cell, Cell step) {
    if (std::min(cell.x, cell.y) < 0 || std::max(cell.x, cell.y) >= size) return;
    if (!unreached.has(cell)) return;
    unreached.remove(cell);
    map[cell.y * size + cell.x] = 5 + step.x + 3 * step.y;
    reached.push_back(cell);
  };
  reach(home, {0, 0});
  for (std::size_t ring = 0; ring < reached.size();) {
    const std::size_t end = reached.size();
    for (const Cell step : steps) {
      for (std::size_t at = ring; at < end; ++at) {
        reach({reached[at].x - step.x, reached[at].y - step.y}, step);
      }
    }
    ring = end;
  }
  for (int x = 0; x < size; ++x) {
    for (Row rest = unreached.rows[x]; rest != 0; rest &= rest - 1) {
      map[first_cell(rest) * size + x] = no_supply;
    }
  }
}

}  // namespace

Territory supplied_part(const Territory& territory, const Rules& rules) {
  Territory supplied = territory;
  for (int seat = 0; seat < seats; ++seat) {
    Bitboard& controlled = supplied.controlled[seat];
    Bitboard cut_off{};
    find_cut_off(controlled, rules.home(seat), rules.size, cut_off);
    for (int x = 0; x < rules.size; ++x) {
      controlled.rows[x] ^= cut_off.rows[x];
      supplied.cells[seat] -= cell_count(cut_off.rows[x]);
    }
  }
  return supplied;
}

std::vector<std::uint8_t> supply_map(const Territory& territory, const Rules& rules) {
  std::vector<std::uint8_t> map(static_cast<std::size_t>(rules.size) * rules.size);
  for (int seat = 0; seat < seats; ++seat) {
    trace_supply(territory.controlled[seat], rules.home(seat), rules.size, map);
  }
  return map;
}

// Supply sweeps the rows away from home, then back and forth for as long as it gains ground. Most
// territories are done after the first sweep.
bool find_cut_off(const Bitboard& controlled, Cell home, int size, Bitboard& cut_off) {
  assert(size >= 1 && size <= max_size && is_on_board(home, size));
  assert((home.x == 0 || home.x == size - 1) && &cut_off != &controlled);
  cut_off = controlled;
  auto& unreached = cut_off.rows;
  unreached[home.x] ^= runs_touching(unreached[home.x], Row{1} << home.y);

  for (int step = home.x == 0 ? 1 : -1;; step = -step) {
    int x = step > 0 ? 0 : size - 1;
    Row supplied = 0;
    Row gained = 0;
    Row remaining = 0;
    for (int row = 0; row < size; ++row, x += step) {
      if (unreached[x] != 0) {
        const Row runs = runs_touching(unreached[x], widened(supplied));
        unreached[x] ^= runs;
        gained |= runs;
        remaining |= unreached[x];
      }
      supplied = controlled.rows[x] ^ unreached[x];
    }
    if (remaining == 0) return false;
    if (gained == 0) return true;
  }
}

}  // namespace landgrab::voronoi
