#include "bots/voronoi/unit_index.hpp"

#include <algorithm>

#include "support/checks.hpp"

namespace landgrab::voronoi {
namespace {

/// On a coarse lattice, many units are equally near or in the same place.
Point lattice_point(Random& random, int cells) {
  return {random.below(cells) * 0.1, random.below(cells) * 0.1};
}

TEST(UnitIndex, FindsTheSameUnitAsAScanWhileUnitsAreRemoved) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const int cells = std::array{1, 5, 30, 1000}[random.below(4)];
    const bool rounds = random.chance(0.5);
    Army units(random.below(200));
    for (int id = 0; Unit & unit : units) {
      const Point place = lattice_point(random, cells);
      unit = {++id, place.x, place.y};
    }
    UnitIndex index(units,
                    rounds ? UnitIndex::Metric::distance : UnitIndex::Metric::squared_distance);
    for (Army left = units; !left.empty();) {
      const Point to = lattice_point(random, 2 * cells);
      const auto expected = std::ranges::min_element(left, {}, [&](const Unit& unit) {
        const Point offset = place_of(unit) - to;
        return rounds ? offset.length() : dot(offset, offset);
      });
      const Unit* found = index.nearest(to);
      RC_ASSERT(found != nullptr && found->id == expected->id);
      index.remove(*found);
      left.erase(expected);
    }
    RC_ASSERT(index.nearest({}) == nullptr);
  }));
}

}  // namespace
}  // namespace landgrab::voronoi
