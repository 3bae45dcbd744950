// Back to the Code as arrays, for learners. docs/learning.md describes them.

#pragma once

#include <algorithm>

#include "bttc/game.hpp"
#include "core/tensor.hpp"

namespace landgrab::bttc {

class Encoding {
 public:
  /// Stay; left, right, up, down; then BACK 1 to 25.
  using Action = std::int64_t;

  static Tensor action(const Settings& options);
  static std::vector<Tensor> observations(const Settings& options, int players);

  Encoding(std::span<Tensor> observations, int game);

  /// An action that the rules forbid is a stay, since a learner must be free to explore.
  static void decode(const Referee& referee, int seat, std::span<const Action> action,
                     Order& order) {
    const Player& player = referee.state().players[seat];
    const auto choice = static_cast<std::uint64_t>(action[0]);
    if (choice < steps.size()) {
      order = Order::towards({std::clamp(player.pawn.x + steps[choice].x, 0, width - 1),
                              std::clamp(player.pawn.y + steps[choice].y, 0, height - 1)});
    } else {
      const auto rounds = static_cast<int>(choice - steps.size() + 1);
      order = player.can_go_back ? Order::back(rounds) : Order::towards(player.pawn);
    }
  }

  void start();
  void observe(const Referee& referee);

 private:
  static constexpr std::array<Cell, 5> steps{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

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
