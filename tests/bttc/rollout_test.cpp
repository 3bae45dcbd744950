#include "bttc/rollout.hpp"

#include <map>
#include <utility>

#include "bots/bttc/ascii_board.hpp"
#include "bttc/start.hpp"
#include "core/instruction_set.hpp"
#include "support/checks.hpp"
#include "support/slow_bttc.hpp"

namespace landgrab::bttc {
namespace {

std::vector<Cell> any_starts(Random& random) {
  const auto mode = static_cast<StartMode>(random.below(3));
  return draw_starts(mode, random.between(2, 4), random);
}

TEST(Rollout, PlaysAGameThatTheSlowTwinAccepts) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const std::vector<Cell> starts = any_starts(random);
    Rollout rollout(State::opening(starts), random.below(1000));
    slow::BackToTheCode twin(starts);
    while (!rollout.over()) {
      rollout.play(1);
      PerSeat<std::optional<Order>> orders;
      for (int seat = 0; seat < std::ssize(starts); ++seat) {
        orders[seat] = Order::towards(rollout.state().players[seat].pawn);
      }
      twin.play(orders);
      RC_ASSERT(rollout.state().board() == std::string(twin.now().cells.data(), area));
    }
  }));
}

TEST(Rollout, IsTheSameWithAndWithoutBitInstructionsAndInPieces) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    Rollout whole(State::opening(any_starts(random)), random.below(1000));
    Rollout pieces = whole;
    whole.play();
    const ForcedInstructionSet forced(instruction_sets().back());
    while (!pieces.over()) pieces.play(random.between(1, 30));
    RC_ASSERT(whole.state() == pieces.state());
  }));
}

TEST(Rollout, ClosesLoopsAndFillsTheBoard) {
  Random random(1);
  int rounds = 0;
  int neutral = 0;
  for (Seed seed = 0; seed < 50; ++seed) {
    Rollout rollout(State::opening(draw_starts(StartMode::symmetric, 4, random)), seed);
    rollout.play();
    rounds += rollout.state().round;
    neutral += rollout.state().neutral.count();
  }
  // Without fills, four pawns need at least 175 rounds.
  EXPECT_LT(rounds / 50, 165);
  EXPECT_LT(neutral, 50);
}

TEST(Rollout, FollowsAScriptAndSpoilsALoop) {
  const State state = board_of(2, {"",                       //
                                   ".0000000000000",         //
                                   ".0...........0",         //
                                   ".0...........0",         //
                                   ".0...........0..B....",  //
                                   ".0...........0",         //
                                   ".0...........0",         //
                                   ".0000A.......0"});
  std::vector<Cell> path;
  for (int x = 6; x <= 12; ++x) path.push_back({x, 7});
  const Script script(state, 0, path);
  EXPECT_EQ(script.fill, 55);
  EXPECT_EQ(script.closing_step, 7);

  const auto fills_with_spite = [&](float spite) {
    const PolicyWeights rival{.spite = spite};
    int fills = 0;
    for (Seed seed = 0; seed < 100; ++seed) {
      Rollout rollout(state, seed);
      rollout.follow(0, script);
      rollout.set_weights(1, rival);
      rollout.play(7);
      fills += rollout.state().owner({7, 4}) == 0 ? 1 : 0;
    }
    return fills;
  };
  EXPECT_GT(fills_with_spite(0), 70);
  EXPECT_LT(fills_with_spite(2), 30);
}

TEST(Rollout, EndsWhenNobodyIsLeftToPlay) {
  State state = board_of(2, {"A.B"});
  state.players[0].alive = state.players[1].alive = false;
  Rollout rollout(state, 1);
  rollout.play();
  EXPECT_TRUE(rollout.over());
  EXPECT_EQ(rollout.state().neutral, state.neutral);
}

TEST(Geometry, NearestOtherAgreesWithComparingEveryCell) {
  EXPECT_TRUE(holds_for_all_seeds([](Random& random) {
    const auto any_cell = [&] { return Cell{random.below(width), random.below(height)}; };
    Bitboard cells;
    for (int count = random.below(20); count > 0; --count) cells.add(any_cell());
    const Cell from = any_cell();
    if (random.chance(0.5)) cells.add(from);
    int least = 0;
    cells.for_each([&](Cell cell) {
      const int steps = distance(from, cell);
      if (steps > 0 && (least == 0 || steps < least)) least = steps;
    });
    const Cell nearest = nearest_other(from, cells);
    RC_ASSERT(distance(from, nearest) == least);
    RC_ASSERT(least == 0 || cells.has(nearest));
  }));
}

TEST(StateHash, IsEqualExactlyForEqualStates) {
  std::map<std::uint64_t, State> seen;
  const auto record = [&](const State& state) {
    EXPECT_EQ(seen.emplace(state.hash(), state).first->second, state);
  };
  Random random(2);
  for (Seed seed = 0; seed < 10; ++seed) {
    for (Rollout rollout(State::opening(any_starts(random)), seed); !rollout.over();) {
      rollout.play(1);
      std::vector<State> variants(6, rollout.state());
      variants[1].round += 1;
      variants[2].players[1].alive = false;
      variants[3].players[1].can_go_back = false;
      variants[4].players[0].pawn.y = (variants[4].players[0].pawn.y + 1) % height;
      std::swap(variants[5].owned[0], variants[5].owned[1]);
      for (const State& variant : variants) record(variant);
    }
  }
  EXPECT_GT(seen.size(), 5000U);

  // Two orders of the same steps reach one state.
  State east_first = board_of(2, {"A0", "00", "B"});
  State south_first = east_first;
  for (const Cell target : {Cell{1, 0}, Cell{1, 1}}) east_first.step({{target, {0, 2}}});
  for (const Cell target : {Cell{0, 1}, Cell{1, 1}}) south_first.step({{target, {0, 2}}});
  EXPECT_EQ(east_first.hash(), south_first.hash());
}

}  // namespace
}  // namespace landgrab::bttc
