#include "bots/voronoi/common/claim.hpp"

#include "core/instruction_set.hpp"
#include "support/checks.hpp"
#include "support/slow_voronoi.hpp"
#include "voronoi/random_position.hpp"

namespace landgrab::voronoi {
namespace {

Bitboard cells_of(const Armies& armies) {
  Bitboard cells{};
  for (const Army& army : armies) {
    for (const Unit& unit : army) cells.add(unit.cell());
  }
  return cells;
}

InstructionSet any_instruction_set(Random& random) {
  const auto sets = instruction_sets();
  return sets[random.below(static_cast<int>(sets.size()))];
}

TEST(DistanceField, EqualsASearchOfAllSites) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Rules rules = random_rules(random);
    Armies armies = random_armies(rules, random);
    armies[0].push_back({99, 0.5, 0.5});
    const ForcedInstructionSet forced(any_instruction_set(random));
    DistanceField field;
    field.measure(cells_of(armies), rules.size);
    for (int sample = 0; sample < 50; ++sample) {
      const Cell cell{random.below(rules.size), random.below(rules.size)};
      int least = std::numeric_limits<int>::max();
      for (const Army& army : armies) {
        for (const Unit& unit : army) {
          const auto [x, y] = unit.cell();
          least = std::min(least, (x - cell.x) * (x - cell.x) + (y - cell.y) * (y - cell.y));
        }
      }
      RC_ASSERT(field.squared(cell) == least);
    }
  }));
}

TEST(ClaimCache, AreTheCellsThatTheSlowTwinJoinsToALoneUnit) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Rules rules{.size = random_rules(random).size};
    const ForcedInstructionSet forced(any_instruction_set(random));
    Armies armies = random_armies(rules, random);
    armies[0].clear();
    DistanceField enemies;
    enemies.measure(cells_of(armies), rules.size);
    ClaimCache claims;
    claims.reset(enemies, ClaimCache::Ties::left);

    const Cell cell{random.below(rules.size), random.below(rules.size)};
    armies[0].push_back({1, cell.x + 0.5, cell.y + 0.5});
    const auto joined = slow::supplied(slow::owners(armies, rules), 0, cell);
    const Claim claim = claims.of(cell);
    for (int x = 0; x < rules.size; ++x) {
      Row expected = 0;
      for (int y = 0; y < rules.size; ++y) expected |= Row{joined[x][y] ? 1U : 0U} << y;
      RC_ASSERT(bool{claim.row(x) == expected});
    }
  }));
}

}  // namespace
}  // namespace landgrab::voronoi
