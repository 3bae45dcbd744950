// The champion predicts territory and losses from claims, without the rules' own code. These tests
// hold its answers equal to those of the rules, which the slow twins check in turn.

#include <algorithm>
#include <vector>

#include "bots/voronoi/champion/weights.hpp"
#include "bots/voronoi/common/enemy_supply.hpp"
#include "bots/voronoi/common/own_supply.hpp"
#include "support/checks.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

/// Seat 0's units, and enemies that are expected to stand, strewn so that many are cut off.
class Melee {
 public:
  explicit Melee(Random& random)
      : rules{.days = 1,
              .size = random.between(min_size, 24),
              .set = random.chance(0.5) ? RuleSet::statement : RuleSet::class_2022} {
    Bitboard taken{};
    for (int seat = 0; seat < seats; ++seat) {
      for (int id = 1, units = random.between(1, 6); id <= units; ++id) {
        const Cell cell = id == 1 && random.chance(0.9) ? rules.home(seat) : any_cell(random);
        if (taken.has(cell)) continue;
        taken.add(cell);
        armies[seat].push_back({id, cell.x + 0.5, cell.y + 0.5});
      }
    }
    const State state(rules, 1, armies);
    const Day yesterday;
    const View view{0, state, yesterday, {}, {}};
    const Weights weights{Settings(Weights::parameters())};
    MovePredictor predictor(false);
    predictor.observe(state, 0);
    // On the last day every cell is worth 1.
    valuation.appraise(view, weights, {}, predictor);
    forecast.look_at_tomorrow(view, predictor, weights);
  }

  Cell any_cell(Random& random) const {
    return {random.below(rules.size), random.below(rules.size)};
  }

  Bitboard cover(ClaimCache& claims) const {
    Bitboard cells{};
    for (const Unit& unit : armies[0]) claims.of(unit.cell()).add_to(cells);
    return cells;
  }

  /// The territory by the rules, with another unit of ours on each of `cells`.
  Territory with(const std::vector<Cell>& cells) const {
    Armies all = armies;
    for (const Cell cell : cells) all[0].push_back({0, cell.x + 0.5, cell.y + 0.5});
    Territory territory;
    territory.survey(all, rules);
    return territory;
  }

  /// Whether the claims of our units, with one more on `cell`, have lost no thin tip.
  bool claims_are_whole(Cell cell) {
    Bitboard won = cover(forecast.won);
    Bitboard denied = cover(forecast.denied);
    if (!agrees(won, denied, with({}))) return false;
    forecast.won.of(cell).add_to(won);
    forecast.denied.of(cell).add_to(denied);
    return agrees(won, denied, with({cell}));
  }

  Rules rules;
  Armies armies;
  Valuation valuation;
  EnemyForecast forecast;

 private:
  bool agrees(const Bitboard& won, const Bitboard& denied, const Territory& real) const {
    for (int seat = 1; seat < seats; ++seat) {
      for (int x = 0; x < rules.size; ++x) {
        const Row theirs = forecast.without_us.controlled[seat].rows[x] & ~denied.rows[x];
        if (theirs != real.controlled[seat].rows[x]) return false;
      }
    }
    return won == real.controlled[0];
  }
};

int units_on(const Army& army, const Bitboard& cells) {
  return static_cast<int>(
      std::ranges::count_if(army, [&](const Unit& unit) { return cells.has(unit.cell()); }));
}

TEST(ClaimCache, UnionsOfClaimsAreTheRealTerritoriesButForRareTips) {
  Random random(1);
  int whole = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Melee melee(random);
    const Bitboard won = melee.cover(melee.forecast.won);
    const Territory real = melee.with({});
    for (int x = 0; x < melee.rules.size; ++x)
      ASSERT_TRUE((won.rows[x] & ~real.controlled[0].rows[x]) == 0) << trial;
    whole += melee.claims_are_whole(melee.any_cell(random)) ? 1 : 0;
  }
  EXPECT_GT(whole, 320);
}

TEST(OwnSupply, CountsTheUnitsThatTheRulesBringIntoSupply) {
  Random random(2);
  int rescues = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Melee melee(random);
    const Cell cell = melee.any_cell(random);
    if (!melee.claims_are_whole(cell)) continue;
    const Bitboard cover = melee.cover(melee.forecast.won);
    std::vector<Cell> cells;
    for (const Unit& unit : melee.armies[0]) cells.push_back(unit.cell());
    OwnSupply supply;
    supply.survey(cover, cells, melee.rules.home(0), melee.rules.size, melee.valuation);

    const Bitboard before = supplied_part(melee.with({}), melee.rules).controlled[0];
    const Bitboard after = supplied_part(melee.with({cell}), melee.rules).controlled[0];
    const int rescued = units_on(melee.armies[0], after) - units_on(melee.armies[0], before);
    ASSERT_EQ(supply.supplies(cell), before.has(cell)) << trial;
    ASSERT_EQ(supply.relief(melee.forecast.won.of(cell)).units, after.has(cell) ? 1 + rescued : 0)
        << trial;
    rescues += rescued > 0 ? 1 : 0;
  }
  EXPECT_GT(rescues, 30);
}

TEST(EnemySupply, ValuesTheUnitsThatTheRulesCutOff) {
  Random random(3);
  int found = 0;
  int missed = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    Melee melee(random);
    const Cell cell = melee.any_cell(random);
    if (!melee.claims_are_whole(cell)) continue;
    const Bitboard denied = melee.cover(melee.forecast.denied);
    const Territory held = melee.with({cell});
    const Territory before = supplied_part(melee.with({}), melee.rules);
    const Territory after = supplied_part(held, melee.rules);
    for (int seat = 1; seat < seats; ++seat) {
      double expected = 0;
      for (const Unit& unit : melee.armies[seat]) {
        if (before.controlled[seat].has(unit.cell()) && !after.controlled[seat].has(unit.cell()))
          expected += melee.valuation.of_enemy(seat, unit.cell());
      }
      for (int x = 0; expected > 0 && x < melee.rules.size; ++x) {
        const Row kept = before.controlled[seat].rows[x] & held.controlled[seat].rows[x];
        expected += 0.5 * cell_count(kept & ~after.controlled[seat].rows[x]);
      }
      EnemySupply supply;
      supply.survey(seat, melee.rules, melee.forecast, denied, melee.valuation);
      const double loss = supply.loss_to(cell, melee.forecast.denied.of(cell));
      if (loss == 0) {
        missed += expected > 0 ? 1 : 0;
      } else {
        ASSERT_NEAR(loss, expected, 1e-6) << trial;
        ++found;
      }
    }
  }
  // The documented gap: a cut that also makes a hole.
  EXPECT_GT(found, 100);
  EXPECT_LE(missed, found / 100);
}

}  // namespace
}  // namespace landgrab::voronoi
