#include "bttc/timeline.hpp"

#include <nlohmann/json.hpp>

#include <set>

#include "bttc/game.hpp"
#include "bttc/start.hpp"
#include "support/checks.hpp"
#include "support/play_round.hpp"
#include "support/slow_bttc.hpp"

namespace landgrab::bttc {
namespace {

const std::vector<Cell> duel{{0, 0}, {34, 19}};
const Order walk = Order::towards({17, 10});

TEST(Timeline, AddsUpBacksAndKeepsThemSpent) {
  Timeline timeline(duel);
  for (int round = 1; round < 10; ++round) play_round(timeline, {walk, walk});
  play_round(timeline, {Order::back(2), Order::back(3)});
  EXPECT_EQ(timeline.state().round, 5);
  EXPECT_EQ(timeline.state().players[0], (Player{{4, 0}, 5, true, false}));
  EXPECT_THAT(timeline.submit(0, Order::back(1)).value(), testing::HasSubstr("second BACK"));
}

TEST(Timeline, ABackInRoundOneOnlyCostsItsPlayerAStep) {
  Timeline timeline(duel);
  play_round(timeline, {Order::back(5), walk});
  EXPECT_EQ(timeline.state().round, 2);
  EXPECT_EQ(timeline.state().players[0], (Player{{0, 0}, 1, true, false}));
  EXPECT_EQ(timeline.state().players[1], (Player{{33, 19}, 2, true, true}));
}

/// Walks in small loops, which makes many fills; now and then it goes BACK, fouls or falls asleep.
class LoopWalker {
 public:
  explicit LoopWalker(Random& random)
      : random_(random),
        stride_(random.between(2, 14)),
        foul_(random.chance(0.3) ? 0.02 : 0),
        awake_(random.chance(0.2) ? random.below(2) * random.below(200) : 1000) {}

  PerSeat<std::optional<Order>> orders(const State& state) {
    PerSeat<std::optional<Order>> result;
    --awake_;
    for (int seat = 0; seat < state.seats; ++seat) result[seat] = order(seat, state.players[seat]);
    return result;
  }

 private:
  std::optional<Order> order(int seat, const Player& player) {
    if (awake_ < 0) return Order::towards(player.pawn);
    if (random_.chance(foul_)) {
      return std::array<std::optional<Order>, 4>{std::nullopt, Order::back(26), Order::back(1),
                                                 Order::towards({width, 0})}[random_.below(4)];
    }
    if (player.can_go_back && random_.chance(0.01)) return Order::back(random_.between(1, 25));
    if (!targets_[seat] || targets_[seat] == player.pawn) {
      targets_[seat] = {
          std::clamp(player.pawn.x + random_.between(-stride_, stride_), 0, width - 1),
          std::clamp(player.pawn.y + random_.between(-stride_, stride_), 0, height - 1)};
    }
    return Order::towards(*targets_[seat]);
  }

  Random& random_;
  int stride_;
  double foul_;
  int awake_;
  PerSeat<std::optional<Cell>> targets_;
};

void assert_same(const Timeline& timeline, const slow::BackToTheCode& twin) {
  const State& state = timeline.state();
  RC_ASSERT(state.board() == std::string(twin.now().cells.data(), area));
  RC_ASSERT(state.round == twin.next_round());
  RC_ASSERT(name_of(timeline.ending()) == twin.ending());
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    RC_ASSERT(player.alive == twin.alive(seat));
    RC_ASSERT(player.pawn == twin.now().pawns[seat]);
    RC_ASSERT(player.score == twin.now().count(static_cast<char>('0' + seat)));
  }
}

TEST(Timeline, EqualsTheSlowTwinToEveryEnding) {
  std::set<Ending> endings;
  EXPECT_TRUE(holds_for_all_seeds([&](Random& random) {
    const auto mode = static_cast<StartMode>(random.below(3));
    const std::vector<Cell> starts = draw_starts(mode, random.between(2, 4), random);
    Timeline timeline(starts);
    slow::BackToTheCode twin(starts);
    LoopWalker walker(random);
    while (timeline.ending() == Ending::none) {
      const auto orders = walker.orders(timeline.state());
      play_round(timeline, orders);
      twin.play(orders);
      assert_same(timeline, twin);
    }
    timeline.state().check();
    endings.insert(timeline.ending());
  }));
  EXPECT_EQ(endings.size(), 4U);
}

void play_turn(Referee& referee, const PerSeat<std::optional<Order>>& orders) {
  referee.begin_turn();
  for (int seat = 0; seat < referee.state().seats; ++seat) {
    if (!referee.awaits(seat)) continue;
    if (!orders[seat] || referee.submit(seat, *orders[seat], {})) referee.retire(seat);
  }
  referee.end_turn();
}

TEST(Timeline, GoesOnFromASavedPositionAsTheGameItselfDoes) {
  const Settings options(BackToTheCode::info().options);
  EXPECT_TRUE(holds_for_all_seeds([&](Random& random) {
    const int players = random.between(2, 4);
    Referee game(options, players, random.below(1000));
    LoopWalker walker(random);
    const auto playback = BackToTheCode::playback(options, players);
    playback->apply(game.record());
    for (int turns = random.below(2) == 0 ? random.below(20) : random.below(250); turns > 0;
         --turns) {
      play_turn(game, walker.orders(game.state()));
      if (!game.ending().empty()) return;
      playback->apply(game.record());
    }
    Referee resumed(options, players, 0);
    resumed.start_from(playback->position());
    while (game.ending().empty()) {
      const auto orders = walker.orders(game.state());
      play_turn(game, orders);
      play_turn(resumed, orders);
      RC_ASSERT(view_of(resumed.state(), 0).state == view_of(game.state(), 0).state);
      RC_ASSERT(resumed.ending() == game.ending());
    }
  }));
}

}  // namespace
}  // namespace landgrab::bttc
