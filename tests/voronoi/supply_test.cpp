#include "voronoi/supply.hpp"

#include "support/checks.hpp"
#include "support/slow_voronoi.hpp"
#include "voronoi/random_position.hpp"

namespace landgrab::voronoi {
namespace {

// Noise near the percolation threshold makes far more winding paths than any real map has.
TEST(Supply, EqualsTheSlowTwinOnMazes) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Rules rules = random_rules(random);
    const Cell home = rules.home(random.below(seats));
    const double density = random.chance(0.8) ? random.uniform(0.4, 0.6) : 0.99;
    slow::Owners map(rules.size, std::vector<int>(rules.size));
    for (auto& row : map) {
      for (int& owner : row) owner = random.chance(density) ? 0 : nobody;
    }
    if (random.chance(0.9)) map[home.x][home.y] = 0;

    const auto reached = slow::supplied(map, 0, home);
    Bitboard expected{};
    for (int x = 0; x < rules.size; ++x) {
      for (int y = 0; y < rules.size; ++y) {
        if (map[x][y] == 0 && !reached[x][y]) expected.add({x, y});
      }
    }
    Bitboard cut_off{};
    const bool any = find_cut_off(slow::to_territory(map).controlled[0], home, rules.size, cut_off);
    RC_ASSERT(cut_off == expected);
    RC_ASSERT(any == (expected != Bitboard{}));
  }));
}

}  // namespace
}  // namespace landgrab::voronoi
