#include "voronoi/search/search_state.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include "core/instruction_set.hpp"
#include "support/checks.hpp"
#include "support/slow_voronoi.hpp"
#include "voronoi/random_position.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::voronoi {
namespace {

/// Mostly one step, and sometimes onto another unit or anywhere at all.
Cell destination_for(const Unit& unit, const SearchState& search, Random& random) {
  const int last = search.rules().size - 1;
  const Army& others = search.armies()[random.below(seats)];
  if (random.chance(0.1) && !others.empty())
    return others[random.below(static_cast<int>(others.size()))].cell();
  if (random.chance(0.1)) return {random.between(0, last), random.between(0, last)};
  return {std::clamp(unit.cell().x + random.between(-1, 1), 0, last),
          std::clamp(unit.cell().y + random.between(-1, 1), 0, last)};
}

/// Makes one random change to `search`, and returns the state that the rules give for it.
State change_both(SearchState& search, const State& twin, Random& random) {
  Armies armies = twin.armies();
  const auto send = [&](Unit& unit) {
    const Cell cell = destination_for(unit, search, random);
    unit = {unit.id, cell.x + 0.5, cell.y + 0.5};
    return cell;
  };
  const int seat = random.below(seats);
  if (!armies[seat].empty() && random.chance(0.9)) {
    const int unit = random.below(static_cast<int>(armies[seat].size()));
    search.move(seat, unit, send(armies[seat][unit]));
    return {twin.rules(), twin.day(), armies, twin.totals()};
  }
  PerSeat<SearchState::Destinations> destinations;
  for (int mover = 0; mover < seats; ++mover) {
    for (Unit& unit : armies[mover]) destinations[mover].push_back(send(unit));
  }
  search.play_day(destinations);
  State next(twin.rules(), twin.day(), armies, twin.totals());
  Day record;
  next.finish_day({}, record);
  next.begin_day();
  return next;
}

void check_same(const SearchState& search, const State& twin, Random& random) {
  RC_ASSERT(search.day() == twin.day() && search.totals() == twin.totals());
  RC_ASSERT(bool{search.armies() == twin.armies()});
  RC_ASSERT(bool{search.territory() == twin.territory()});
  RC_ASSERT(search.hash() == SearchState(twin).hash());
  const Territory supplied = supplied_part(twin.territory(), twin.rules());
  int wrong = 0;
  for (int seat = 0; seat < seats; ++seat) {
    const auto check = [&](Cell cell) {
      wrong += search.is_supplied(seat, cell) != supplied.controlled[seat].has(cell) ? 1 : 0;
    };
    for (const Unit& unit : twin.armies()[seat]) check(unit.cell());
    for (int sample = 0; sample < 20; ++sample)
      check({random.below(twin.rules().size), random.below(twin.rules().size)});
  }
  RC_ASSERT(wrong == 0);
}

TEST(SearchState, FollowsTheRulesThroughMovesDaysAndUndosOnEveryInstructionSet) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const auto sets = instruction_sets();
    const ForcedInstructionSet forced(sets[random.below(static_cast<int>(sets.size()))]);
    Rules rules = random_rules(random);
    if (random.chance(0.5)) rules.size = random.between(min_size, 30);
    rules.skipped_ids = 100;
    SearchState search(State(rules, 3, random_armies(rules, random)));
    std::vector<State> twins{{rules, 3, search.armies()}};
    for (int step = 0; step < 40; ++step) {
      if (search.depth() > 0 && random.chance(0.4)) {
        search.undo();
        twins.pop_back();
      } else {
        twins.push_back(change_both(search, twins.back(), random));
      }
      check_same(search, twins.back(), random);
    }
    if (rules.size <= 30)
      RC_ASSERT(search.territory() == slow::to_territory(slow::owners(search.armies(), rules)));
  }));
}

TEST(SearchState, HashesPositionsAndNotTheWayToThem) {
  const Armies armies{{{{1, 1.5, 1.5}, {2, 2.5, 2.5}}, {{1, 0.5, 7.5}}, {}, {}}};
  SearchState search(State({.size = 8}, 2, armies));
  const std::uint64_t start = search.hash();
  search.move(0, 0, {2, 2});
  search.move(0, 1, {1, 1});
  EXPECT_EQ(search.hash(), start);
  search.play_day();
  EXPECT_NE(search.hash(), start);

  std::set<std::uint64_t> hashes;
  for (int first = 0; first < 64; ++first) {
    for (int second = first; second < 64; ++second) {
      search.move(0, 0, {first / 8, first % 8});
      search.move(0, 1, {second / 8, second % 8});
      hashes.insert(search.hash());
    }
  }
  EXPECT_EQ(hashes.size(), 64 * 65 / 2);
}

TEST(SearchState, EndsAfterTheLastDayWithoutASpawn) {
  SearchState search(State({.days = 5, .spawn = 5, .size = 8}, 5, {{{{1, 0.5, 0.5}}, {}, {}, {}}}));
  search.play_day();
  EXPECT_TRUE(search.is_over());
  EXPECT_EQ(search.armies()[0].size(), 1);
  EXPECT_EQ(search.totals()[0], 64);
  search.undo();
  EXPECT_FALSE(search.is_over());
}

}  // namespace
}  // namespace landgrab::voronoi
