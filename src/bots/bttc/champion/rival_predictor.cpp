#include "bots/bttc/champion/rival_predictor.hpp"

#include <algorithm>
#include <vector>

namespace landgrab::bttc {

void RivalPredictor::update(int seat, const RoundHistory& history, int routes, bool learns,
                            Random& random, const std::function<bool()>& out_of_time) {
  const State& state = history.ago(0);
  const Cell pawn = state.players[seat].pawn;
  const Cell before = history.ago(std::min(1, history.length())).players[seat].pawn;
  std::vector<Rival> others;
  for (int other = 0; other < state.seats; ++other) {
    if (other != seat && state.players[other].alive) others.push_back({state.players[other].pawn});
  }
  const Path& undone = history.undone_steps(seat);
  if (learns && !history.just_rewound() && undone.empty()) model_.learn(pawn, state.round, random);
  forecast_.clear();
  for (int guess = 0; guess < Forecast::guess_count; ++guess) {
    Path& path = paths_[guess];
    path = undone;
    if (undone.empty() || guess >= Forecast::guess_count - 2) {
      RouteWeights weights = model_.weights(guess);
      weights.ahead = {2 * pawn.x - before.x, 2 * pawn.y - before.y};
      routes_[guess].follow(pawn);
      const Plan plan =
          Planner(state, seat, weights, others).search(routes_[guess], routes, random, out_of_time);
      routes_[guess] = plan.route;
      path = plan.path_from(pawn);
    }
    model_.predict(guess, path.empty() ? pawn : path.front());
    forecast_.add_guess(guess, state, seat, path);
  }
}

}  // namespace landgrab::bttc
