// The kernels behind claim.hpp. Both work on whole rows of squared distances, which fit 16 bits.

#include "bots/voronoi/common/claim.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bots/voronoi/common/claim.cpp"
#include <hwy/foreach_target.h>
// The order matters: foreach_target.h includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landgrab::voronoi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<int16_t, 16> words;
constexpr hn::Repartition<uint8_t, decltype(words)> bytes;
constexpr int lanes = static_cast<int>(hn::MaxLanes(words));
constexpr int16_t no_site = std::numeric_limits<int16_t>::max();

/// Element max_size + d is d squared.
constexpr auto squares = [] {
  std::array<int16_t, 2 * max_size> table{};
  for (int index = 0; index < 2 * max_size; ++index)
    table[index] = static_cast<int16_t>((index - max_size) * (index - max_size));
  return table;
}();

/// The cells y of a row with `across` + (y - `unit_y`)^2 < `field[y]`.
HWY_INLINE Row nearer_cells(const int16_t* field, int across, int unit_y) {
  const int16_t* along = &squares[max_size - unit_y];
  const auto offset = hn::Set(words, static_cast<int16_t>(across));
  const auto nearer = [&](int y) HWY_ATTR {
    const auto own = hn::Add(hn::LoadU(words, along + y), offset);
    return hn::BitCast(bytes, hn::VecFromMask(words, hn::Lt(own, hn::LoadU(words, field + y))));
  };
  std::array<uint64_t, 2> halves{};
#pragma GCC unroll 8
  for (int y = 0; y < max_size; y += 2 * lanes) {
    std::array<uint8_t, 8> mask{};
    const auto packed = hn::ConcatEven(bytes, nearer(y + lanes), nearer(y));
    hn::StoreMaskBits(bytes, hn::MaskFromVec(packed), mask.data());
    uint64_t bits = 0;
    std::memcpy(&bits, mask.data(), lanes / 4);
    halves[y / 64] |= bits << (y % 64);
  }
  return Row{halves[1]} << 64 | halves[0];
}

}  // namespace

void measure_distances(const Bitboard& sites, int size, DistanceField::Rows& field) {
  constexpr int parts = max_size / lanes;
  // First along each row that has a site, then across the rows.
  alignas(64) DistanceField::Rows along;
  std::array<int, max_size> site_rows{};
  int count = 0;
  for (int x = 0; x < size; ++x) {
    if (sites.rows[x] == 0) continue;
    along[count].fill(no_site);
    for (Row rest = sites.rows[x]; rest != 0; rest &= rest - 1) {
      const int16_t* from_site = &squares[max_size - first_cell(rest)];
      for (int y = 0; y < max_size; y += lanes) {
        int16_t* least = &along[count][y];
        hn::Store(hn::Min(hn::Load(words, least), hn::LoadU(words, from_site + y)), words, least);
      }
    }
    site_rows[count++] = x;
  }
  for (int x = 0; x < size; ++x) {
    std::array<hn::Vec<decltype(words)>, parts> least;
#pragma GCC unroll 16
    for (int part = 0; part < parts; ++part) least[part] = hn::Set(words, no_site);
    for (int index = 0; index < count; ++index) {
      const auto across = hn::Set(words, squares[max_size + x - site_rows[index]]);
#pragma GCC unroll 16
      for (int part = 0; part < parts; ++part) {
        const auto sum = hn::Add(hn::Load(words, &along[index][part * lanes]), across);
        least[part] = hn::Min(least[part], sum);
      }
    }
#pragma GCC unroll 16
    for (int part = 0; part < parts; ++part)
      hn::StoreU(least[part], words, &field[x][part * lanes]);
  }
}

/// Fills `spans` outwards from the unit's row, for as long as each row's cells touch the last's.
/// Returns the first and the last row. A `slack` of 1 includes the ties.
std::array<int, 2> trace_claim(const DistanceField::Rows& field, int size, Cell unit, int slack,
                               RowSpan* spans) {
  const Row on_board = RowSpan{0, static_cast<uint8_t>(size)}.cells();
  const auto follow = [&](int x, Row& cells) HWY_ATTR {
    const int across = (x - unit.x) * (x - unit.x) - slack;
    const Row next = nearer_cells(field[x].data(), across, unit.y) & on_board;
    if ((next & widened(cells)) == 0) return false;
    const int low = first_cell(next);
    spans[x] = {static_cast<uint8_t>(low), static_cast<uint8_t>(low + cell_count(next))};
    cells = next;
    return true;
  };
  int first = unit.x;
  int last = unit.x;
  for (Row cells = Row{1} << unit.y; first >= 0 && follow(first, cells);) --first;
  for (Row cells = spans[last].cells(); last + 1 < size && follow(last + 1, cells);) ++last;
  return {first + 1, last};
}

}  // namespace landgrab::voronoi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landgrab::voronoi {

HWY_EXPORT(measure_distances);
HWY_EXPORT(trace_claim);

void DistanceField::measure(const Bitboard& sites, int size) {
  assert(size >= min_size && size <= max_size);
  size_ = size;
  HWY_DYNAMIC_DISPATCH(measure_distances)(sites, size, rows_);
}

double DistanceField::at(Cell cell) const { return std::sqrt(squared(cell)); }

void ClaimCache::reset(const DistanceField& enemies, Ties ties) {
  enemies_ = &enemies;
  ties_ = ties;
  entries_.resize(max_size * max_size);
  for (const int index : known_) entries_[index] = {};
  known_.clear();
  pool_.clear();
  // Room for every claim there is, so that none ever moves.
  pool_.reserve(enemies.size() * enemies.size() * enemies.size());
}

void ClaimCache::work_out(Cell unit) {
  known_.push_back(unit.x * max_size + unit.y);
  Entry& entry = entries_[known_.back()];
  entry = {static_cast<int>(pool_.size()), static_cast<std::uint8_t>(unit.x), 0};
  if (enemies_->squared(unit) == 0 && ties_ != Ties::taken) {
    if (ties_ == Ties::left) return;
    pool_.push_back({static_cast<std::uint8_t>(unit.y), static_cast<std::uint8_t>(unit.y + 1)});
    entry.rows = 1;
    return;
  }
  std::array<RowSpan, max_size> spans;
  const auto [first, last] = HWY_DYNAMIC_DISPATCH(trace_claim)(
      enemies_->rows(), enemies_->size(), unit, ties_ == Ties::left ? 0 : 1, spans.data());
  pool_.insert(pool_.end(), spans.begin() + first, spans.begin() + last + 1);
  entry.first = static_cast<std::uint8_t>(first);
  entry.rows = static_cast<std::uint8_t>(last - first + 1);
}

}  // namespace landgrab::voronoi
#endif
