#include "bots/bttc/champion/endgame.hpp"

#include <algorithm>
#include <vector>

#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

class RaceSolver {
 public:
  RaceSolver(const State& state, int nodes)
      : nodes_left_(nodes), rounds_left_(last_round(state.seats) - state.round + 1) {
    state.neutral.for_each([this](Cell cell) { cells_.push_back(cell); });
    const unsigned all = (1U << cells_.size()) - 1;
    choose(all, {state.players[0].pawn}, {state.players[1].pawn}, -area, area, &first_);
  }

  std::optional<Cell> first_target() const { return nodes_left_ > 0 ? first_ : std::nullopt; }

 private:
  /// Where a player is bound, as a cell and as its bit, and when it gets there.
  struct Runner {
    Cell cell;
    unsigned bit = 0;
    int round = 0;
  };

  /// The mover's cells less the other's, once the mover is free to pick.
  int choose(unsigned open, Runner mover, Runner other, int alpha, int beta,
             std::optional<Cell>* pick = nullptr) {
    const int count = std::popcount(open);
    if (--nodes_left_ <= 0 || count == 0 || mover.round >= rounds_left_) return 0;
    if (count <= alpha || -count >= beta) return std::clamp(alpha, -count, count);

    std::array<Runner, max_endgame_cells> options;
    auto* end = options.begin();
    for (unsigned rest = open; rest != 0; rest &= rest - 1) {
      const Cell cell = cells_[std::countr_zero(rest)];
      *end++ = {cell, rest & -rest, mover.round + std::max(1, distance(mover.cell, cell))};
    }
    std::ranges::sort(options.begin(), end, {},
                      [](const Runner& option) { return std::pair(option.round, option.bit); });
    for (const auto* option = options.begin(); option != end && alpha < beta; ++option) {
      const int value = option->round < other.round ? arrive(open, *option, other, alpha, beta)
                                                    : -arrive(open, other, *option, -beta, -alpha);
      if (value > alpha && pick != nullptr) *pick = option->cell;
      alpha = std::max(alpha, value);
    }
    return alpha;
  }

  /// The mover reaches its cell. If both do so at once, neither gets it.
  int arrive(unsigned open, Runner mover, Runner other, int alpha, int beta) {
    const bool shared = other.bit == mover.bit && other.round == mover.round;
    const int won = (open & mover.bit) != 0 && !shared && mover.round <= rounds_left_ ? 1 : 0;
    return won + choose(open & ~mover.bit, mover, other, alpha - won, beta - won);
  }

  std::vector<Cell> cells_;
  int nodes_left_;
  int rounds_left_;
  std::optional<Cell> first_;
};

}  // namespace

std::optional<Cell> solve_race(const State& state, int nodes) {
  if (state.neutral.count() > max_endgame_cells) return std::nullopt;
  return RaceSolver(state, nodes).first_target();
}

}  // namespace landgrab::bttc
