#include "voronoi/search/tile_map.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>

#include "voronoi/territory_tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voronoi/search/tile_map.cpp"
#include <hwy/foreach_target.h>
// The order matters: foreach_target.h includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landgrab::voronoi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<int16_t, TileMap::max_tiles> words;
using Words = hn::Vec<decltype(words)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(words));
constexpr int side = TileMap::side;
constexpr int parts = side * side / lanes;
constexpr int16_t no_unit = std::numeric_limits<int16_t>::max();

/// Each cell's x within its tile, and its y.
alignas(64) constexpr auto offsets = [] {
  std::array<std::array<int16_t, side * side>, 2> table{};
  for (int cell = 0; cell < side * side; ++cell) {
    table[0][cell] = static_cast<int16_t>(cell / side);
    table[1][cell] = static_cast<int16_t>(cell % side);
  }
  return table;
}();

HWY_INLINE Words all(int value) { return hn::Set(words, static_cast<int16_t>(value)); }
HWY_INLINE Words square(Words value) { return hn::Mul(value, value); }

HWY_INLINE uint64_t bits_less(Words left, Words right) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(words, hn::Lt(left, right), bytes.data());
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), lanes / 8);
  return bits;
}

/// Along one axis, from a unit to the nearest cell of the tile that starts at `origin`, squared.
HWY_INLINE Words gap(Words unit, Words origin) {
  const Words before = hn::Sub(origin, unit);
  return square(hn::Max(hn::Max(before, hn::Sub(all(1 - side), before)), all(0)));
}

}  // namespace

/// Sets a tile's cells from the units within the squared distance `bound`. Returns its reach.
int16_t measure_tile_owners(const PerSeat<TileMap::Sites>& sites, Cell origin, int bound,
                            PerSeat<uint64_t>& cells) {
  PerSeat<std::array<Words, parts>> nearest;
#pragma GCC unroll 4
  for (int seat = 0; seat < seats; ++seat) {
    const TileMap::Sites& own = sites[seat];
    std::array<Words, parts> least;
#pragma GCC unroll 8
    for (int part = 0; part < parts; ++part) least[part] = all(no_unit);
    for (int first = 0; first < own.count; first += lanes) {
      const Words range = hn::Add(gap(hn::LoadU(words, &own.x[first]), all(origin.x)),
                                  gap(hn::LoadU(words, &own.y[first]), all(origin.y)));
      for (uint64_t rest = bits_less(range, all(bound + 1)); rest != 0; rest &= rest - 1) {
        const int unit = first + std::countr_zero(rest);
        if (unit >= own.count) break;
        const Words x = all(own.x[unit] - origin.x);
        const Words along =
            square(hn::Sub(hn::Load(words, offsets[1].data()), all(own.y[unit] - origin.y)));
#pragma GCC unroll 8
        for (int part = 0; part < parts; ++part) {
          const Words across = square(hn::Sub(hn::Load(words, &offsets[0][part * lanes]), x));
          least[part] = hn::Min(least[part], hn::Add(along, across));
        }
      }
    }
    nearest[seat] = least;
  }
  PerSeat<uint64_t> won{};
  Words reach = all(0);
#pragma GCC unroll 8
  for (int part = 0; part < parts; ++part) {
    const std::array pairs{hn::Min(nearest[0][part], nearest[1][part]),
                           hn::Min(nearest[2][part], nearest[3][part])};
    reach = hn::Max(reach, hn::Min(pairs[0], pairs[1]));
#pragma GCC unroll 4
    for (int seat = 0; seat < seats; ++seat) {
      const Words rivals = hn::Min(nearest[seat ^ 1][part], pairs[1 - seat / 2]);
      won[seat] |= bits_less(nearest[seat][part], rivals) << (part * lanes);
    }
  }
  cells = won;
  return hn::GetLane(hn::MaxOfLanes(words, reach));
}

/// Sets bit j of `touched[i]` if `from` or `to` is within reach of tile (i, j).
void find_touched_tiles(const int16_t* reach, int tiles, Cell from, Cell to, uint32_t* touched) {
  for (int first = 0; first < tiles; first += lanes) {
    const Words origins = hn::Mul(hn::Iota(words, static_cast<int16_t>(first)), all(side));
    const Words from_along = gap(all(from.y), origins);
    const Words to_along = gap(all(to.y), origins);
    for (int row = 0; row < tiles; ++row) {
      const Words range = hn::Min(hn::Add(from_along, all(tiles::across_to_tile[row][from.x])),
                                  hn::Add(to_along, all(tiles::across_to_tile[row][to.x])));
      const Words limit = hn::LoadU(words, reach + row * TileMap::max_tiles + first);
      touched[row] |= static_cast<uint32_t>(bits_less(hn::Sub(range, all(1)), limit)) << first;
    }
  }
}

}  // namespace landgrab::voronoi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landgrab::voronoi {

HWY_EXPORT(measure_tile_owners);
HWY_EXPORT(find_touched_tiles);

namespace {

/// No two cells are further apart than this, squared.
constexpr int whole_board = 2 * (max_size - 1) * (max_size - 1);

/// The square of a distance that has grown by `step`, rounded up.
int grown(int squared, float step) {
  const float length = std::sqrt(static_cast<float>(squared)) + step;
  return std::min(static_cast<int>(length * length) + 1, whole_board);
}

}  // namespace

void TileMap::reset(const Armies& armies, const Rules& rules, const Territory& territory) {
  tiles_ = (rules.size + side - 1) / side;
  for (int row = 0; row < tiles_; ++row) {
    for (int column = 0; column < tiles_; ++column) {
      open_[row][column] = tiles::tile_rows(rules.size - row * side) &
                           tiles::tile_columns(rules.size - column * side);
    }
  }
  for (int seat = 0; seat < seats; ++seat) {
    Sites& own = sites_[seat];
    own.count = 0;
    own.x.resize(armies[seat].size() + max_tiles);
    own.y.resize(armies[seat].size() + max_tiles);
    slots_[seat].clear();
    for (const Unit& unit : armies[seat]) {
      const Cell cell = unit.cell();
      const bool set_aside =
          rules.set == RuleSet::class_2022 && !territory.controlled[seat].has(cell);
      slots_[seat].push_back(set_aside ? -1 : own.count++);
      if (set_aside) {
        const int bit = cell.x % side * side + cell.y % side;
        open_[cell.x / side][cell.y / side] &= ~(std::uint64_t{1} << bit);
      } else {
        set_site(seat, static_cast<int>(slots_[seat].size()) - 1, cell);
      }
    }
  }
  int bound = whole_board;
  for (int row = 0; row < tiles_; ++row) {
    for (int step = 0; step < tiles_; ++step) {
      // Back and forth, so that each tile adjoins the last, whose reach bounds its own.
      const int column = row % 2 == 0 ? step : tiles_ - 1 - step;
      measure({row * side, column * side}, bound);
      bound = grown(reach_[row][column], side);
    }
  }
}

void TileMap::measure(Cell origin, int bound) {
  const int row = origin.x / side;
  const int column = origin.y / side;
  PerSeat<std::uint64_t>& owned = cells_[row][column];
  reach_[row][column] = HWY_DYNAMIC_DISPATCH(measure_tile_owners)(sites_, origin, bound, owned);
  for (std::uint64_t& bits : owned) bits &= open_[row][column];
}

void TileMap::move(int seat, int unit, Cell to, std::vector<Tile>& replaced) {
  const int slot = slots_[seat][unit];
  assert(slot >= 0 && "the unit shares its cell with an enemy");
  const Cell from{sites_[seat].x[slot], sites_[seat].y[slot]};
  set_site(seat, unit, to);
  const auto step = static_cast<float>(
      std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)));
  std::array<std::uint32_t, max_tiles> touched{};
  HWY_DYNAMIC_DISPATCH(find_touched_tiles)(reach_[0].data(), tiles_, from, to, touched.data());
  for (int row = 0; row < tiles_; ++row) {
    for (std::uint32_t rest = touched[row] & ((1U << tiles_) - 1); rest != 0; rest &= rest - 1) {
      const int column = std::countr_zero(rest);
      const Cell origin{row * side, column * side};
      replaced.push_back({origin, cells_[row][column], reach_[row][column]});
      // No cell's nearest unit gets further away by more than the step.
      measure(origin, grown(reach_[row][column], step));
    }
  }
}

void TileMap::set_site(int seat, int unit, Cell cell) {
  Sites& own = sites_[seat];
  const int slot = slots_[seat][unit];
  own.x[slot] = static_cast<std::int16_t>(cell.x);
  own.y[slot] = static_cast<std::int16_t>(cell.y);
}

void TileMap::restore(const Tile& tile) {
  cells_[tile.origin.x / side][tile.origin.y / side] = tile.cells;
  reach_[tile.origin.x / side][tile.origin.y / side] = tile.reach;
}

}  // namespace landgrab::voronoi
#endif
