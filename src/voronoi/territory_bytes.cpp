// The map as a byte for each cell. A learner's batch wants it every day, and a cell at a time it
// would cost more than the survey.

#include <array>
#include <cstdint>
#include <cstring>

#include "voronoi/territory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "voronoi/territory_bytes.cpp"
#include <hwy/foreach_target.h>
// The order matters: foreach_target.h includes this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace landgrab::voronoi::HWY_NAMESPACE {

void write_territory(const Territory& territory, char* bytes, int size, char disputed) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<uint8_t, 64> tag;
  const auto lanes = static_cast<int>(hn::Lanes(tag));
  auto* const board = reinterpret_cast<uint8_t*>(bytes);
  for (int x = 0; x < size; ++x) {
    for (int y = 0; y < size; y += lanes) {
      auto cells = hn::Set(tag, static_cast<uint8_t>(disputed));
#pragma GCC unroll 4
      for (int seat = 0; seat < seats; ++seat) {
        const auto bits = static_cast<uint64_t>(territory.controlled[seat].rows[x] >> y);
        cells = hn::IfThenElse(hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t*>(&bits)),
                               hn::Set(tag, static_cast<uint8_t>(disputed + 1 + seat)), cells);
      }
      // What spills past a row's end is overwritten by the next row, but the last has no next.
      const int first = x * size + y;
      if (first + lanes <= size * size) {
        hn::StoreU(cells, tag, board + first);
      } else {
        std::array<uint8_t, 64> spill{};
        hn::StoreU(cells, tag, spill.data());
        std::memcpy(board + first, spill.data(), size * size - first);
      }
    }
  }
}

}  // namespace landgrab::voronoi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace landgrab::voronoi {

HWY_EXPORT(write_territory);

void Territory::write_bytes(char* bytes, int size, char disputed) const {
  HWY_DYNAMIC_DISPATCH(write_territory)(*this, bytes, size, disputed);
}

}  // namespace landgrab::voronoi
#endif
