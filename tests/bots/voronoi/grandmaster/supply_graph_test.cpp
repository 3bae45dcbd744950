#include "bots/voronoi/grandmaster/supply_graph.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/instruction_set.hpp"
#include "support/checks.hpp"

namespace landgrab::voronoi {
namespace {

constexpr int duel_size = 60;

Site any_site(Random& random) {
  const auto x = static_cast<float>(random.uniform(0, duel_size));
  return {x, static_cast<float>(random.uniform(0, duel_size))};
}

Sites sites_at(const std::vector<Site>& places) {
  Sites sites;
  for (const Site site : places) sites.push_back(site);
  return sites;
}

float margin_against(Site from, Site to, const Sites& enemies) {
  return margin_of(measure_angles(from, to, std::array{&enemies}, duel_size));
}

/// The definition: the most by which a point of the board on the link's bisector is nearer to the
/// link's ends than to any enemy.
float widest_gap(Site from, Site to, const Sites& enemies) {
  const float length = distance(from, to);
  float widest = -1000;
  for (int step = -900; step <= 900; ++step) {
    const float along = static_cast<float>(step) * 0.1F / length;
    const Site point{(from.x + to.x) / 2 + along * (from.y - to.y),
                     (from.y + to.y) / 2 + along * (to.x - from.x)};
    if (std::min(point.x, point.y) < 0 || std::max(point.x, point.y) > duel_size) continue;
    float nearest = 1000;
    for (int unit = 0; unit < enemies.count; ++unit)
      nearest = std::min(nearest, distance(point, enemies[unit]));
    widest = std::max(widest, nearest - distance(point, from));
  }
  return widest;
}

TEST(SupplyLink, HasAPositiveMarginWhenTheTerritoriesTouchOnEveryInstructionSet) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const Site from = any_site(random);
    const Site to = any_site(random);
    Sites enemies;
    for (int count = random.between(1, 12); count > 0; --count) enemies.push_back(any_site(random));
    const float margin = margin_against(from, to, enemies);
    const float gap = widest_gap(from, to, enemies);
    if (std::abs(gap) > 0.15F) RC_ASSERT((margin > 0) == (gap > 0));
    for (const InstructionSet& set : instruction_sets()) {
      const ForcedInstructionSet forced(set);
      RC_ASSERT(margin_against(from, to, enemies) == margin);
    }
  }));
}

TEST(SupplyLink, CountsAboutTheDaysThatAPincerNeeds) {
  // The pincer cuts the link when both enemies are 10 from its middle.
  for (const float days : {-2.0F, 1.0F, 2.0F, 4.0F}) {
    const Sites pincer = sites_at({{30, 20 - days}, {30, 40 + days}});
    EXPECT_NEAR(margin_against({20, 30}, {40, 30}, pincer), days, 0.5 * std::abs(days));
  }
}

/// Two players' graphs, each of which has the other as its only enemy.
struct GraphDuel {
  GraphDuel(const std::vector<Site>& ours, const std::vector<Site>& theirs) {
    own.reset({0.5, 0.5}, duel_size, {}, {&enemy.sites(), &no_sites, &no_sites});
    enemy.reset({duel_size - 0.5, duel_size - 0.5}, duel_size, {},
                {&own.sites(), &no_sites, &no_sites});
    for (const Site site : ours) own.add(site);
    for (const Site site : theirs) enemy.add(site);
    own.connect_all();
    enemy.connect_all();
  }

  Sites no_sites;
  SupplyGraph own;
  SupplyGraph enemy;
};

float total_safety(const SupplyGraph& graph) {
  float total = 0;
  for (int unit = 0; unit < graph.sites().count; ++unit) total += graph.safety(unit);
  return total;
}

TEST(SupplyGraph, PredictsWhatAMoveDoesAndFollowsItAsAFreshGraphWould) {
  int moves = 0;
  int overestimates = 0;
  EXPECT_TRUE(holds_for_all_seeds([&](Random& random) {
    std::vector<Site> ours{{1, 1}};
    std::vector<Site> theirs{{duel_size - 1, duel_size - 1}};
    for (int count = random.between(1, 14); count > 0; --count) {
      ours.push_back(any_site(random));
      theirs.push_back(any_site(random));
    }
    GraphDuel duel(ours, theirs);
    for (int unit = 0; unit < std::ssize(ours); ++unit) {
      duel.own.remove(unit);
      duel.enemy.enemy_removed(ours[unit]);
      ours[unit] = any_site(random);
      const float own_total = total_safety(duel.own) + 1 + duel.own.gain_from_unit(ours[unit]);
      const float enemy_total = total_safety(duel.enemy) - duel.enemy.loss_to_enemy(ours[unit]);
      duel.own.insert(unit, ours[unit]);
      duel.enemy.enemy_inserted(ours[unit]);
      RC_ASSERT(std::abs(total_safety(duel.own) - own_total) < 0.05F);
      RC_ASSERT(total_safety(duel.enemy) > enemy_total - 0.05F);
      overestimates += total_safety(duel.enemy) > enemy_total + 0.05F ? 1 : 0;
      ++moves;
    }
    const GraphDuel fresh(ours, theirs);
    for (int unit = 0; unit < std::ssize(theirs); ++unit)
      RC_ASSERT(std::abs(duel.enemy.safety(unit) - fresh.enemy.safety(unit)) < 1e-5F);
  }));
  EXPECT_LT(overestimates, moves / 50);
}

TEST(SupplyGraph, SeesAPincerComingAndValuesASupport) {
  const auto with_pincer = [](float spread) {
    return std::vector<Site>{{20 - spread, 20 + spread}, {20 + spread, 20 - spread}, {59, 59}};
  };
  const std::vector<Site> ours{{10, 10}, {30, 30}};
  EXPECT_EQ(GraphDuel(ours, with_pincer(16)).own.safety(1), 1);
  EXPECT_EQ(GraphDuel(ours, with_pincer(8)).own.safety(1), 0);
  GraphDuel closing(ours, with_pincer(10.3F));
  const float safety = closing.own.safety(1);
  EXPECT_GT(safety, 0.2);
  EXPECT_LT(safety, 0.9);
  EXPECT_NEAR(closing.own.gain_from_unit({20, 20}), 1 - safety, 0.01);
  EXPECT_NEAR(closing.own.gain_from_unit({2, 2}), 0, 0.01);
}

}  // namespace
}  // namespace landgrab::voronoi
