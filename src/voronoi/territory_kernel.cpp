// The territory map, exact and with ties, in time that grows with the length of the borders
// rather than with the area.
//
// The board is cut into tiles of 8 x 8 cells; the tiles that share their y range form a strip.
//
//  1. Plot the units as bits, one byte for each row of each strip.
//  2. Scan across the strips, for each row's gap to the nearest unit on either side.
//  3. Bound every tile. Its reach is the least distance within which one unit covers all of it. A
//     player with no unit that close to the tile cannot win or tie any of its cells.
//  4. A tile with one contender is that player's, whole. Only the others get a distance for each
//     cell, from the contenders' rows that are within reach.
//
// All distances are squared, and fit 16 bits: 2 * 127^2 < 2^15.

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>

#include "voronoi/territory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voronoi/territory_kernel.cpp"
#include <hwy/foreach_target.h>
// The order matters: foreach_target.h includes this file once for each instruction set.
#include <hwy/highway.h>

#include "voronoi/territory_tables.hpp"

// Unrolled, the small arrays of vectors below live in registers.
#define LANDGRAB_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace landgrab::voronoi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace tiles;

constexpr hn::CappedTag<uint8_t, 64> d8;
constexpr hn::Repartition<uint16_t, decltype(d8)> d16;
constexpr hn::Repartition<uint32_t, decltype(d8)> d32;
constexpr hn::Repartition<int32_t, decltype(d8)> signed32;
using Bytes = hn::Vec<decltype(d8)>;
using Words = hn::Vec<decltype(d16)>;
constexpr int bytes_per_vector = static_cast<int>(hn::MaxLanes(d8));
constexpr int words_per_vector = bytes_per_vector / 2;

/// A bit for each lane of a mask.
template <class Tag>
HWY_INLINE uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), (hn::MaxLanes(tag) + 7) / 8);
  return bits;
}

HWY_INLINE Bytes look_up(const ByteTable& table, Bytes bytes) {
  const Bytes low = hn::And(bytes, hn::Set(d8, 15));
  const Bytes high = hn::ShiftRight<4>(bytes);
  return hn::Min(hn::TableLookupBytes(hn::LoadDup128(d8, table.by_low_nibble.data()), low),
                 hn::TableLookupBytes(hn::LoadDup128(d8, table.by_high_nibble.data()), high));
}

HWY_INLINE void store_squares(Bytes gaps, uint16_t* squares) {
  const hn::Half<decltype(d8)> half;
  gaps = hn::Min(gaps, hn::Set(d8, beyond));
  const Words lower = hn::PromoteTo(d16, hn::LowerHalf(half, gaps));
  const Words upper = hn::PromoteTo(d16, hn::UpperHalf(half, gaps));
  hn::Store(hn::Mul(lower, lower), d16, squares);
  hn::Store(hn::Mul(upper, upper), d16, squares + words_per_vector);
}

/// What one player has in one strip, for each row x.
struct alignas(64) Strip {
  /// Bit b is a unit on the strip's b-th cell.
  std::array<uint8_t, max_size> units;
  /// Along the row, from the strip's first and last cell to the nearest unit outside it.
  std::array<uint8_t, max_size> gap_before;
  std::array<uint8_t, max_size> gap_after;
  /// Along the row, from the strip to the nearest unit, squared.
  std::array<uint16_t, max_size> nearest;
};

/// Bit r of element h stands for row 64 h + r.
using RowSet = std::array<uint64_t, 2>;
/// For each strip, a bit for each of its tiles.
using TileSet = std::array<uint16_t, max_strips>;
template <class Value>
using ByStripAndTile = std::array<std::array<Value, max_strips>, max_strips>;

constexpr int vectors_per_tile = tile * tile / words_per_vector;
using TileDistances = std::array<Words, vectors_per_tile>;

HWY_INLINE uint64_t bits_less(Words left, Words right) {
  const hn::RebindToSigned<decltype(d16)> tag;
  return bits_of(tag, hn::Lt(hn::BitCast(tag, left), hn::BitCast(tag, right)));
}

/// The distance from each cell of a tile to the nearest unit in `rows`.
HWY_INLINE void measure_tile(const Strip& strip, size_t index, RowSet rows, TileDistances& best) {
  const auto* across_first = &across_to_rows[max_size + index * tile];
  LANDGRAB_UNROLL for (size_t half = 0; half < 2; ++half) {
    for (uint64_t rest = rows[half]; rest != 0; rest &= rest - 1) {
      const size_t x = 64 * half + static_cast<unsigned>(std::countr_zero(rest));
      const Words outside = hn::Min(hn::LoadDup128(d16, rising[strip.gap_before[x]].data()),
                                    hn::LoadDup128(d16, falling[strip.gap_after[x]].data()));
      const Words along =
          hn::Min(outside, hn::LoadDup128(d16, within_strip[strip.units[x]].data()));
      const auto* across = across_first - x;
      LANDGRAB_UNROLL for (int part = 0; part < vectors_per_tile; ++part) {
        const Words step = hn::Load(d16, across[part * words_per_vector / tile].data());
        best[part] = hn::Min(best[part], hn::Add(along, step));
      }
    }
  }
}

/// One run of the four steps. Its arrays start uninitialised, and are written only where needed.
class TerritoryKernel {
 public:
  // NOLINTNEXTLINE(*-member-init)
  explicit TerritoryKernel(int size) : size_(size), strips_((size + tile - 1) / tile) {}

  void run(const Armies& armies, RuleSet rule_set, Territory& territory) {
    plot(armies);
    const bool any_shared = rule_set == RuleSet::class_2022 && set_aside_shared_cells();
    for (int seat = 0; seat < seats; ++seat) scan_gaps(seat);
    scan_cover();
    bound_tiles();
    for (int seat = 0; seat < seats; ++seat) choose_rows(seat);
    for (int seat = 0; seat < seats; ++seat) fill_uncontested_tiles(seat, territory);
    for (int strip = 0; strip < strips_; ++strip) resolve_contested_tiles(strip, territory);
    if (any_shared) dispute_shared_cells(territory);
  }

 private:
  HWY_INLINE void plot(const Armies& armies) {
    for (int seat = 0; seat < seats; ++seat) {
      auto& own = players_[seat];
      for (int strip = 0; strip < strips_; ++strip) {
        LANDGRAB_UNROLL for (int x = 0; x < max_size; x += bytes_per_vector) {
          hn::Store(hn::Zero(d8), d8, &own[strip].units[x]);
        }
      }
      for (const Unit& unit : armies[seat]) {
        const auto x = static_cast<int64_t>(unit.x);
        const auto y = static_cast<int64_t>(unit.y);
        assert(x >= 0 && x < size_ && y >= 0 && y < size_);
        own[y >> 3].units[x] |= static_cast<uint8_t>(1U << (y & 7));
      }
    }
  }

  HWY_INLINE bool set_aside_shared_cells() {
    Bytes any = hn::Zero(d8);
    for (int strip = 0; strip < strips_; ++strip) {
      for (int x = 0; x < max_size; x += bytes_per_vector) {
        Bytes seen = hn::Zero(d8);
        Bytes shared = hn::Zero(d8);
        LANDGRAB_UNROLL for (const auto& own : players_) {
          const Bytes units = hn::Load(d8, &own[strip].units[x]);
          shared = hn::OrAnd(shared, seen, units);
          seen = hn::Or(seen, units);
        }
        LANDGRAB_UNROLL for (auto& own : players_) {
          uint8_t* units = &own[strip].units[x];
          hn::Store(hn::AndNot(shared, hn::Load(d8, units)), d8, units);
        }
        hn::Store(shared, d8, &shared_[strip][x]);
        any = hn::Or(any, shared);
      }
    }
    return !hn::AllTrue(d8, hn::Eq(any, hn::Zero(d8)));
  }

  HWY_INLINE void dispute_shared_cells(Territory& territory) const {
    for (int strip = 0; strip < strips_; ++strip) {
      for (int x = 0; x < size_; x += tile) {
        uint64_t cells = 0;
        std::memcpy(&cells, &shared_[strip][x], sizeof cells);
        for (; cells != 0; cells &= cells - 1) {
          const int index = std::countr_zero(cells);
          const Cell cell{x + index / tile, strip * tile + index % tile};
          const int owner = territory.owner(cell);
          if (owner == nobody) continue;
          territory.controlled[owner].remove(cell);
          --territory.cells[owner];
        }
      }
    }
  }

  HWY_INLINE void scan_gaps(int seat) {
    Strip* const first = players_[seat].data();
    Strip* const end = first + strips_;
    RowSet occupied{};
    for (int x = 0; x < max_size; x += bytes_per_vector) {
      Bytes any = hn::Zero(d8);
      for (Strip* strip = first; strip != end; ++strip) {
        any = hn::Or(any, hn::Load(d8, &strip->units[x]));
      }
      occupied[x / 64] |= bits_of(d8, hn::Ne(any, hn::Zero(d8))) << (x % 64);
    }
    occupied_[seat] = occupied;

    const Bytes stride = hn::Set(d8, tile);
    for (int x = 0; x < max_size; x += bytes_per_vector) {
      if (occupied[x / 64] == 0) continue;
      Bytes gap = hn::Set(d8, 255);
      for (Strip* strip = first; strip != end; ++strip) {
        hn::Store(gap, d8, &strip->gap_before[x]);
        const Bytes units = hn::Load(d8, &strip->units[x]);
        gap = hn::Min(hn::SaturatedAdd(gap, stride), look_up(gap_to_next_strip, units));
      }
      gap = hn::Set(d8, 255);
      for (Strip* strip = end; strip != first;) {
        --strip;
        hn::Store(gap, d8, &strip->gap_after[x]);
        const Bytes units = hn::Load(d8, &strip->units[x]);
        const Bytes outside = hn::Min(gap, hn::Load(d8, &strip->gap_before[x]));
        store_squares(hn::IfThenElseZero(hn::Eq(units, hn::Zero(d8)), outside), &strip->nearest[x]);
        gap = hn::Min(hn::SaturatedAdd(gap, stride), look_up(gap_to_previous_strip, units));
      }
    }
  }

  HWY_INLINE void scan_cover() {
    for (int x = 0; x < max_size; x += bytes_per_vector) {
      for (int strip = 0; strip < strips_; ++strip) {
        Bytes units = hn::Zero(d8);
        Bytes gap = hn::Set(d8, 255);
        LANDGRAB_UNROLL for (int seat = 0; seat < seats; ++seat) {
          if (occupied_[seat][x / 64] == 0) continue;
          const Strip& own = players_[seat][strip];
          units = hn::Or(units, hn::Load(d8, &own.units[x]));
          gap = hn::Min(gap,
                        hn::Min(hn::Load(d8, &own.gap_before[x]), hn::Load(d8, &own.gap_after[x])));
        }
        const Bytes from_outside = hn::SaturatedAdd(gap, hn::Set(d8, tile - 1));
        store_squares(hn::Min(from_outside, look_up(gap_to_far_side, units)), &cover_[strip][x]);
      }
    }
  }

  /// For every tile, the least of `along(strip)[x]` + `across` over the rows x. Rows go in pairs,
  /// so that one 32-bit broadcast feeds both halves of a lane. Strips go in groups, which share a
  /// load; the last group overlaps the one before rather than run past the board.
  template <int Group, class Along>
  HWY_INLINE void least_in_groups(Along along, const PairTable& across, RowSet rows,
                                  ByStripAndTile<int32_t>& least) const {
    constexpr uint64_t even = 0x5555555555555555;
    for (int first_tile = 0; first_tile < strips_; first_tile += words_per_vector / 2) {
      for (int next = 0; next < strips_; next += Group) {
        const int first_strip = std::min(next, strips_ - Group);
        std::array<Words, Group> best;
        LANDGRAB_UNROLL for (Words& words : best) words = hn::Set(d16, 0xFFFF);
        LANDGRAB_UNROLL for (size_t half = 0; half < 2; ++half) {
          for (uint64_t rest = (rows[half] | rows[half] >> 1) & even; rest != 0; rest &= rest - 1) {
            const size_t x = 64 * half + static_cast<unsigned>(std::countr_zero(rest));
            const Words step = hn::Load(d16, &across[x / 2][2 * first_tile]);
            LANDGRAB_UNROLL for (int member = 0; member < Group; ++member) {
              uint32_t pair = 0;
              std::memcpy(&pair, along(int64_t{first_strip} + member) + x, sizeof pair);
              const Words sum = hn::Add(hn::BitCast(d16, hn::Set(d32, pair)), step);
              best[member] = hn::Min(best[member], sum);
            }
          }
        }
        LANDGRAB_UNROLL for (int member = 0; member < Group; ++member) {
          // The upper half of each lane meets zero, which clears it.
          const Words odd = hn::BitCast(d16, hn::ShiftRight<16>(hn::BitCast(d32, best[member])));
          hn::Store(hn::BitCast(signed32, hn::Min(best[member], odd)), signed32,
                    &least[first_strip + member][first_tile]);
        }
      }
    }
  }

  template <class Along>
  HWY_INLINE void least_by_tile(Along along, const PairTable& across, RowSet rows,
                                ByStripAndTile<int32_t>& least) const {
    constexpr int group = 7;  // Two groups cover the 13 strips of the usual board.
    if (strips_ >= group) {
      least_in_groups<group>(along, across, rows, least);
    } else {
      least_in_groups<1>(along, across, rows, least);
    }
  }

  HWY_INLINE void bound_tiles() {
    RowSet any_rows{};
    for (const RowSet& rows : occupied_) any_rows = {any_rows[0] | rows[0], any_rows[1] | rows[1]};
    least_by_tile([this](int64_t strip) { return cover_[strip].data(); }, across_to_far_side,
                  any_rows, reach_);

    TileSet seen{};
    contested_ = {};
    const uint64_t on_board = (uint64_t{1} << strips_) - 1;
    for (int seat = 0; seat < seats; ++seat) {
      contends_[seat] = {};
      if (occupied_[seat] == RowSet{}) continue;
      alignas(64) ByStripAndTile<int32_t> distance;
      const Strip* own = players_[seat].data();
      least_by_tile([own](int64_t strip) { return own[strip].nearest.data(); }, across_to_near_side,
                    occupied_[seat], distance);
      for (int strip = 0; strip < strips_; ++strip) {
        uint64_t too_far = 0;
        for (int first = 0; first < strips_; first += words_per_vector / 2) {
          const auto mask = hn::Gt(hn::Load(signed32, &distance[strip][first]),
                                   hn::Load(signed32, &reach_[strip][first]));
          too_far |= bits_of(signed32, mask) << first;
        }
        const auto contends = static_cast<uint16_t>(~too_far & on_board);
        contends_[seat][strip] = contends;
        contested_[strip] |= seen[strip] & contends;
        seen[strip] |= contends;
      }
    }
  }

  /// Done ahead of the measuring, whose loops would otherwise wait for each set in turn.
  HWY_INLINE void choose_rows(int seat) {
    const RowSet occupied = occupied_[seat];
    for (int strip = 0; strip < strips_; ++strip) {
      const uint16_t* nearest = players_[seat][strip].nearest.data();
      for (unsigned rest = contends_[seat][strip] & contested_[strip]; rest != 0;
           rest &= rest - 1) {
        const size_t index = static_cast<unsigned>(std::countr_zero(rest));
        const Words reach = hn::Set(d16, static_cast<uint16_t>(reach_[strip][index] + 1));
        LANDGRAB_UNROLL for (int half = 0; half < 2; ++half) {
          uint64_t rows = 0;
          if (occupied[half] != 0) {
            LANDGRAB_UNROLL for (int offset = 0; offset < 64; offset += words_per_vector) {
              const int x = 64 * half + offset;
              const Words spare = hn::Sub(reach, hn::Load(d16, &across_to_tile[index][x]));
              rows |= bits_less(hn::Load(d16, nearest + x), spare) << offset;
            }
          }
          rows_in_reach_[strip][index][seat][half] = rows;
        }
      }
    }
  }

  HWY_INLINE void fill_uncontested_tiles(int seat, Territory& territory) const {
    const hn::Full128<uint8_t> row;
    const hn::Full128<uint16_t> half_row;
    const auto uncontested = [&](int first) {
      return hn::BitCast(row, hn::AndNot(hn::LoadU(half_row, &contested_[first]),
                                         hn::LoadU(half_row, &contends_[seat][first])));
    };
    // Byte s of a row is strip s, so testing one bit across the strips gives a row of the map.
    const auto low_tiles = hn::ConcatEven(row, uncontested(8), uncontested(0));
    const auto high_tiles = hn::ConcatOdd(row, uncontested(8), uncontested(0));
    const Row columns = ~Row{0} >> (max_size - size_);
    const auto on_board = hn::LoadU(row, reinterpret_cast<const uint8_t*>(&columns));
    auto& rows = territory.controlled[seat].rows;
    int cells = 0;
    LANDGRAB_UNROLL for (int index = 0; index < max_strips; ++index) {
      const auto bit = hn::Set(row, static_cast<uint8_t>(1U << (index % 8)));
      const auto whole = hn::TestBit(index < 8 ? low_tiles : high_tiles, bit);
      alignas(16) std::array<uint64_t, 2> pattern{};
      hn::Store(hn::IfThenElseZero(whole, on_board), row, reinterpret_cast<uint8_t*>(&pattern));
      const Bytes repeated = hn::LoadDup128(d8, reinterpret_cast<uint8_t*>(&pattern));
      LANDGRAB_UNROLL for (int x = 0; x < tile; x += bytes_per_vector / 16) {
        hn::Store(repeated, d8, reinterpret_cast<uint8_t*>(&rows[index * tile + x]));
      }
      cells += (std::popcount(pattern[0]) + std::popcount(pattern[1])) *
               std::min(tile, size_ - index * tile);
    }
    for (int x = size_; x < strips_ * tile; ++x) rows[x] = 0;
    territory.cells[seat] = cells;
  }

  HWY_INLINE void resolve_contested_tiles(int strip, Territory& territory) const {
    const Words far = hn::Set(d16, 0x7FFF);
    const uint64_t columns = tile_columns(size_ - strip * tile);
    for (unsigned rest = contested_[strip]; rest != 0; rest &= rest - 1) {
      const size_t index = static_cast<unsigned>(std::countr_zero(rest));
      const auto contends = [&](int seat) { return ((contends_[seat][strip] >> index) & 1) != 0; };
      PerSeat<TileDistances> own;
      LANDGRAB_UNROLL for (int seat = 0; seat < seats; ++seat) {
        LANDGRAB_UNROLL for (Words& words : own[seat]) words = far;
        if (contends(seat)) {
          measure_tile(players_[seat][strip], index, rows_in_reach_[strip][index][seat], own[seat]);
        }
      }
      const uint64_t on_board = columns & tile_rows(size_ - static_cast<int>(index) * tile);
      LANDGRAB_UNROLL for (int seat = 0; seat < seats; ++seat) {
        if (!contends(seat)) continue;
        uint64_t won = 0;
        LANDGRAB_UNROLL for (int part = 0; part < vectors_per_tile; ++part) {
          const Words rivals =
              hn::Min(own[seat ^ 1][part], hn::Min(own[seat ^ 2][part], own[seat ^ 3][part]));
          won |= bits_less(own[seat][part], rivals) << (part * words_per_vector);
        }
        won &= on_board;
        territory.cells[seat] += std::popcount(won);
        auto* bytes = reinterpret_cast<uint8_t*>(&territory.controlled[seat].rows[index * tile]);
        bytes += strip;
        LANDGRAB_UNROLL for (int x = 0; x < tile; ++x) {
          bytes[x * sizeof(Row)] = static_cast<uint8_t>(won >> (x * tile));
        }
      }
    }
  }

  PerSeat<std::array<Strip, max_strips>> players_;
  alignas(64) std::array<std::array<uint8_t, max_size>, max_strips> shared_;
  /// Along each row, the least distance within which anyone's unit covers the strip, squared.
  alignas(64) std::array<std::array<uint16_t, max_size>, max_strips> cover_;
  alignas(64) ByStripAndTile<int32_t> reach_;
  ByStripAndTile<PerSeat<RowSet>> rows_in_reach_;
  PerSeat<RowSet> occupied_;
  PerSeat<TileSet> contends_;
  TileSet contested_;
  int size_;
  int strips_;
};

}  // namespace

void survey_territory(const Armies& armies, const Rules& rules, Territory& territory) {
  TerritoryKernel kernel(rules.size);
  kernel.run(armies, rules.set, territory);
}

}  // namespace landgrab::voronoi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landgrab::voronoi {

HWY_EXPORT(survey_territory);

void Territory::survey(const Armies& armies, const Rules& rules) {
  assert(rules.size >= min_size && rules.size <= max_size);
  HWY_DYNAMIC_DISPATCH(survey_territory)(armies, rules, *this);
}

}  // namespace landgrab::voronoi
#endif
