// Nearly every step surrounds nothing, so the work goes into finding that out early: first from the
// eight neighbours alone, then from four straight looks, and only then by a flood that stops at the
// first leak.

#include "bttc/surround.hpp"

#include <bit>
#include <cassert>

namespace landgrab::bttc {
namespace {

// A neighbourhood is nine bits: bit 3 j + i is the cell (x - 1 + i, y - 1 + j).
constexpr unsigned whole_neighbourhood = 0b111'111'111;

/// Cells off the grid are not in it.
unsigned neighbourhood(const Bitboard& cells, Cell centre) {
  const auto three = [&](int y) {
    return y < 0 || y >= height ? 0U : static_cast<unsigned>((cells.rows[y] << 1) >> centre.x) & 7;
  };
  return three(centre.y - 1) | three(centre.y) << 3 | three(centre.y + 1) << 6;
}

/// For each neighbourhood, one cell from each of its 8-connected groups.
constexpr auto one_of_each_group = [] {
  std::array<std::uint16_t, whole_neighbourhood + 1> table{};
  for (unsigned cells = 0; cells <= whole_neighbourhood; ++cells) {
    for (unsigned rest = cells; rest != 0;) {
      unsigned group = rest & -rest;
      table[cells] |= group;
      for (int step = 0; step < 8; ++step) {
        const unsigned wide = group | (group & 0b011'011'011) << 1 | (group & 0b110'110'110) >> 1;
        group = (wide | wide << 3 | wide >> 3) & cells;
      }
      rest &= ~group;
    }
  }
  return table;
}();

/// Whether the first owned cell from `seed` is in `own`, in each of the four directions.
bool walled_in(Cell seed, const Bitboard& own, const Bitboard& neutral) {
  const Row bit = Row{1} << seed.x;
  const Row owned = ~neutral.rows[seed.y];
  const Row right = owned & -bit;
  const Row ends = (right & -right) | std::bit_floor(owned & (bit - 1));
  const Row own_ends = ends & own.rows[seed.y];
  if ((own_ends & (own_ends - 1)) == 0) return false;
  for (const int step : {-1, 1}) {
    int y = seed.y;
    while (y >= 0 && y < height && (neutral.rows[y] & bit) != 0) y += step;
    if (y < 0 || y >= height || (own.rows[y] & bit) == 0) return false;
  }
  return true;
}

/// The whole runs of `row` that hold a cell of `seeds`.
Row runs_touching(Row row, Row seeds) {
  seeds &= row;
  // Towards lower bits by doubling, then towards higher ones by a carry.
  Row passable = row;
  for (int shift = 1; shift < width; shift *= 2) {
    seeds |= (seeds >> shift) & passable;
    passable &= passable >> shift;
  }
  return seeds | (row & ~(row + seeds));
}

/// Floods the neutral region around `seed`. Gives up on meeting the border or an enemy.
bool flood_enclosed(Cell seed, const Bitboard& own, const Bitboard& neutral, Bitboard& region) {
  constexpr Row side_columns = 1 | Row{1} << (width - 1);
  const auto enemy = [&](int y) { return full_row & ~(own.rows[y] | neutral.rows[y]); };
  Bitboard seeds;
  seeds.add(seed);
  for (unsigned pending = 1U << seed.y; pending != 0;) {
    const int y = std::countr_zero(pending);
    pending &= pending - 1;
    if (y == 0 || y == height - 1) return false;
    const Row runs = runs_touching(neutral.rows[y] & ~region.rows[y], seeds.rows[y]);
    const Row around = widened(runs);
    if ((runs & side_columns) != 0 || (around & (enemy(y - 1) | enemy(y) | enemy(y + 1))) != 0) {
      return false;
    }
    region.rows[y] |= runs;
    for (const int next : {y - 1, y + 1}) {
      const Row reached = around & neutral.rows[next] & ~region.rows[next];
      seeds.rows[next] |= reached;
      if (reached != 0) pending |= 1U << next;
    }
  }
  return true;
}

}  // namespace

int fill_surrounded(Cell taken, Bitboard& own, Bitboard& neutral) {
  assert(own.has(taken) && !neutral.has(taken));
  const unsigned open = neighbourhood(neutral, taken);
  unsigned seeds = one_of_each_group[open];
  // A cell that splits nothing can only close a region by being its last contact with the border
  // or with an enemy.
  if ((seeds & (seeds - 1)) == 0 && (open | neighbourhood(own, taken)) == whole_neighbourhood) {
    return 0;
  }
  int filled = 0;
  for (; seeds != 0; seeds &= seeds - 1) {
    const int index = std::countr_zero(seeds);
    const Cell seed{taken.x - 1 + index % 3, taken.y - 1 + index / 3};
    if (!neutral.has(seed) || !walled_in(seed, own, neutral)) continue;
    Bitboard region;
    if (!flood_enclosed(seed, own, neutral, region)) continue;
    assert((region & own) == Bitboard{} && (region - neutral) == Bitboard{});
    own |= region;
    neutral -= region;
    filled += region.count();
  }
  return filled;
}

}  // namespace landgrab::bttc
