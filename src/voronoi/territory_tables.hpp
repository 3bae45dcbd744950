// Constant tables for the territory kernel, which territory_kernel.cpp explains.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "voronoi/rules.hpp"

namespace landgrab::voronoi::tiles {

static_assert(std::endian::native == std::endian::little, "byte s of a row must be strip s");

inline constexpr int tile = 8;
inline constexpr int max_strips = max_size / tile;

/// A gap that stands for "no unit": its square exceeds any distance on the board, yet fits 15 bits.
inline constexpr std::uint8_t beyond = 181;

constexpr std::uint16_t squared(int gap) {
  const int length = std::min<int>(gap < 0 ? -gap : gap, beyond);
  return static_cast<std::uint16_t>(length * length);
}

/// A table of `Rows` by `Columns` whose entries are `entry(row, column)`.
template <int Rows, int Columns, class Entry>
constexpr auto tabulate(Entry entry) {
  std::array<std::array<std::uint16_t, Columns>, Rows> table{};
  for (int row = 0; row < Rows; ++row) {
    for (int column = 0; column < Columns; ++column) table[row][column] = entry(row, column);
  }
  return table;
}

/// The least `cost(bit)` over the set bits of `byte`, or 255 if there are none.
template <class Cost>
constexpr std::uint8_t least_over_bits(int byte, Cost cost) {
  int least = 255;
  for (int bit = 0; bit < tile; ++bit) {
    if (((byte >> bit) & 1) != 0) least = std::min(least, cost(bit));
  }
  return static_cast<std::uint8_t>(least);
}

/// least_over_bits, split by nibble to fit a byte shuffle.
struct ByteTable {
  template <class Cost>
  explicit constexpr ByteTable(Cost cost) {
    for (int nibble = 0; nibble < 16; ++nibble) {
      by_low_nibble[nibble] = least_over_bits(nibble, cost);
      by_high_nibble[nibble] = least_over_bits(nibble << 4, cost);
    }
  }

  alignas(16) std::array<std::uint8_t, 16> by_low_nibble{};
  alignas(16) std::array<std::uint8_t, 16> by_high_nibble{};
};

// Along a row, from the units in one strip.
inline constexpr ByteTable gap_to_next_strip([](int bit) { return tile - bit; });
inline constexpr ByteTable gap_to_previous_strip([](int bit) { return bit + 1; });
inline constexpr ByteTable gap_to_far_side([](int bit) { return std::max(bit, tile - 1 - bit); });

// Along a row, to each cell of a strip: from the units in it, and from a unit before or after it.
alignas(64) inline constexpr auto within_strip = tabulate<256, tile>([](int byte, int cell) {
  return squared(
      least_over_bits(byte, [cell](int bit) { return std::max(bit - cell, cell - bit); }));
});
alignas(64) inline constexpr auto rising = tabulate<256, tile>([](int gap, int cell) {
  return squared(gap + cell);
});
alignas(64) inline constexpr auto falling = tabulate<256, tile>([](int gap, int cell) {
  return squared(gap + tile - 1 - cell);
});

constexpr std::uint16_t to_near_side(int x, int index) {
  return squared(std::max({index * tile - x, x - (index * tile + tile - 1), 0}));
}

constexpr std::uint16_t to_far_side(int x, int index) {
  return squared(std::max(x - index * tile, index * tile + tile - 1 - x));
}

/// Across rows: entry [p][2 i + k] is from row 2 p + k to tile i of a strip.
using PairTable = std::array<std::array<std::uint16_t, 2 * max_strips>, max_size / 2>;
alignas(64) inline constexpr PairTable across_to_near_side = tabulate<max_size / 2, 2 * max_strips>(
    [](int pair, int lane) { return to_near_side(2 * pair + lane % 2, lane / 2); });
alignas(64) inline constexpr PairTable across_to_far_side = tabulate<max_size / 2, 2 * max_strips>(
    [](int pair, int lane) { return to_far_side(2 * pair + lane % 2, lane / 2); });

/// Across rows: entry [i][x] is from row x to tile i.
alignas(64) inline constexpr auto across_to_tile =
    tabulate<max_strips, max_size>([](int index, int x) { return to_near_side(x, index); });

/// Across rows: entry [max_size + d] is for the cells of four rows that start d rows further on.
alignas(64) inline constexpr auto across_to_rows = tabulate<2 * max_size, 4 * tile>([](int offset,
                                                                                       int lane) {
  return squared(offset - max_size + lane / tile);
});

// The cells of a tile's first `count` columns, or rows. Byte r is row r.

constexpr std::uint64_t tile_columns(int count) {
  return (0xFFU >> (tile - std::min(count, tile))) * std::uint64_t{0x0101010101010101};
}

constexpr std::uint64_t tile_rows(int count) {
  return ~std::uint64_t{0} >> (tile * (tile - std::min(count, tile)));
}

}  // namespace landgrab::voronoi::tiles
