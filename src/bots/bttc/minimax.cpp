#include "bots/bttc/minimax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

/// A pawn's steps, those onto neutral cells first, since they cut the search most often.
struct Neighbours {
  Neighbours(const State& state, int seat) {
    const auto [x, y] = state.players[seat].pawn;
    for (const bool neutral : {true, false}) {
      for (const Cell cell : {Cell{x + 1, y}, Cell{x - 1, y}, Cell{x, y + 1}, Cell{x, y - 1}}) {
        if (on_grid(cell) && state.neutral.has(cell) == neutral) cells[count++] = cell;
      }
    }
  }

  Cell* begin() { return cells.data(); }
  Cell* end() { return cells.data() + count; }
  void put_first(Cell cell) {
    if (Cell* found = std::ranges::find(*this, cell); found != end())
      std::rotate(begin(), found, found + 1);
  }

  std::array<Cell, 4> cells;
  int count = 0;
};

class MinimaxBot final : public Bot<BackToTheCode> {
 public:
  MinimaxBot(const Settings& settings, Seed /*seed*/)
      : search_(settings.real("voronoi"), settings.integer("budget")) {}

  void act(const View& view, Order& order, Notes& notes) override {
    order = Order::towards(search_.choose(view.state));
    if (notes.wanted) notes.say(fmt::format("depth {}", search_.depth()));
  }

 private:
  Minimax search_;
};

}  // namespace

Cell Minimax::choose(const State& state) {
  const Cell pawn = state.players[0].pawn;
  const auto remoteness = [&](int seat) {
    return state.players[seat].alive ? distance(pawn, state.players[seat].pawn) : area;
  };
  rival_ = 1;
  for (int seat = 2; seat < state.seats; ++seat) {
    if (remoteness(seat) < remoteness(rival_)) rival_ = seat;
  }
  // The first step wins ties, so with nothing in sight the pawn still heads for a neutral cell.
  Neighbours steps(state, 0);
  steps.put_first(step_towards(pawn, nearest_neutral(state)));
  nodes_ = 0;
  for (depth_ = 0; state.round + depth_ <= last_round(state.seats); ++depth_) {
    double alpha = -HUGE_VAL;
    Cell best = *steps.begin();
    for (const Cell step : steps) {
      const double value = their_best(state, step, depth_ + 1, alpha, HUGE_VAL);
      if (value > alpha) best = step;
      alpha = std::max(alpha, value);
    }
    if (nodes_ > budget_) break;
    steps.put_first(best);
  }
  return *steps.begin();
}

double Minimax::our_best(const State& state, int depth, double alpha, double beta) {
  if (++nodes_ > budget_ || depth == 0) return evaluate(state);
  for (const Cell step : Neighbours(state, 0)) {
    alpha = std::max(alpha, their_best(state, step, depth, alpha, beta));
    if (alpha >= beta) break;
  }
  return alpha;
}

double Minimax::their_best(const State& state, Cell ours, int depth, double alpha, double beta) {
  PerSeat<Cell> targets{ours};
  for (int seat = 1; seat < state.seats; ++seat) targets[seat] = state.players[seat].pawn;
  for (const Cell step : Neighbours(state, rival_)) {
    targets[rival_] = step;
    State next = state;
    next.step(targets);
    beta = std::min(beta, our_best(next, depth - 1, alpha, beta));
    if (alpha >= beta || !state.players[rival_].alive) break;
  }
  return beta;
}

double Minimax::evaluate(const State& state) const {
  const auto worth = [&](int seat) {
    const Player& player = state.players[seat];
    return player.score +
           (player.alive ? voronoi_weight_ * voronoi_count(state, seat, player.pawn) : 0);
  };
  return worth(0) - worth(rival_);
}

std::vector<Parameter> minimax_parameters(const std::string& prefix) {
  return {
      Parameter::real(prefix + "voronoi", 0.05, 0, 1, "a cell reached first, beside a cell owned"),
      Parameter::integer(prefix + "budget", 10'000, 20, 10'000'000,
                         "positions searched in a round")};
}

BotRecipe<BackToTheCode> minimax_bot() {
  return recipe_for<BackToTheCode, MinimaxBot>(
      {"minimax", "searches a duel by alpha-beta, for cells and Voronoi count",
       minimax_parameters("")});
}

}  // namespace landgrab::bttc
