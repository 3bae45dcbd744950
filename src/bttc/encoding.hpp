// Back to the Code as the arrays of BatchEnv and ParallelEnv. docs/learning.md describes them.

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bttc/game.hpp"
#include "core/tensor.hpp"

namespace landgrab::bttc {

/// The first actions: stay, left, right, up and down. Those after them are BACK 1 to 25.
inline constexpr std::array<Cell, 5> action_steps{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
inline constexpr int action_count = action_steps.size() + max_rewind;

/// An action that the rules forbid becomes a stay, since a learner must be free to explore.
inline Order order_of_action(const Player& player, std::int64_t action) {
  if (action < std::ssize(action_steps)) {
    return Order::towards({std::clamp(player.pawn.x + action_steps[action].x, 0, width - 1),
                           std::clamp(player.pawn.y + action_steps[action].y, 0, height - 1)});
  }
  const auto rounds = static_cast<int>(action - std::ssize(action_steps) + 1);
  return player.can_go_back ? Order::back(rounds) : Order::towards(player.pawn);
}

/// Keeps one game's part of a batch's observations up to date.
class Encoding {
 public:
  using Action = std::int64_t;

  static Tensor action(const Settings& options);
  static std::vector<Tensor> observations(const Settings& options, int players);

  Encoding(std::span<Tensor> observations, int game);

  static void decode(const Referee& referee, int seat, std::span<const Action> action,
                     Order& order) {
    order = order_of_action(referee.state().players[seat], action[0]);
  }

  void start();
  void observe(const Referee& referee);

 private:
  std::int8_t& at(Cell cell) { return territory_[cell.x * height + cell.y]; }
  void redraw(const State& state);

  /// The neutral cells of `territory_`, so that only those that changed are written.
  Bitboard drawn_;
  std::int8_t* territory_;
  std::int8_t* pawns_;
  std::int8_t* can_go_back_;
  std::int32_t* scores_;
  std::int32_t* round_;
};

}  // namespace landgrab::bttc
