#include "bots/bttc/grandmaster/strategy.hpp"

#include <algorithm>
#include <cmath>

namespace landgrab::bttc {

Grandmaster::Decision Grandmaster::decide(const State& state, int budget,
                                          const std::function<bool()>& out_of_time) {
  history_.observe(state);
  PerSeat<Path> repeats;
  for (int seat = 1; seat < state.seats; ++seat) repeats[seat] = history_.undone_steps(seat);
  search_.move_to(state, repeats);
  chances_.resize(history_.length(), 0);
  chances_.push_back(search_.chance());

  const Cell pawn = state.players[0].pawn;
  if (goes_back_ && state.players[0].can_go_back) {
    if (const int rewind = choose_rewind(budget, out_of_time); rewind > 0) return {rewind, pawn};
  }
  if (is_finished(state)) return {0, pawn};
  if (is_deadlocked()) return {0, random_step(state)};
  return {0, after_action(pawn, search_.choose(budget, out_of_time))};
}

// Pawns that share a cell take nothing. The search expects the rival to give way, so it would wait
// for ever beside one that stands still, or that takes the same steps as we do.
bool Grandmaster::is_deadlocked() const {
  constexpr int patience = 3;
  if (history_.length() < patience) return false;
  for (int rounds = 0; rounds < patience; ++rounds) {
    const State& past = history_.ago(rounds);
    // A pawn that is alone has taken its cell.
    if (!past.neutral.has(past.players[0].pawn)) return false;
  }
  // A deadlock wins if it holds up everybody while we lead.
  const State& state = history_.ago(0);
  const Player& us = state.players[0];
  return std::any_of(state.players.begin() + 1, state.players.end(), [&](const Player& rival) {
    return rival.score >= us.score || (rival.alive && rival.pawn != us.pawn);
  });
}

Cell Grandmaster::random_step(const State& state) {
  Path steps;
  Path gains;
  for (int direction = 0; direction < direction_count; ++direction) {
    const Cell cell = ahead_of(state.players[0].pawn, direction);
    if (on_grid(cell)) (state.neutral.has(cell) ? gains : steps).push_back(cell);
  }
  if (!gains.empty()) steps = gains;
  return steps[random_.below(static_cast<int>(steps.size()))];
}

// Spending the BACK gives up its use against a later misfortune, so it must multiply our odds by a
// factor. The factor falls to 1 as the board fills.
int Grandmaster::choose_rewind(int budget, const std::function<bool()>& out_of_time) {
  // Kept away from 0 and infinity, because an estimate near 0 or 1 is mostly noise.
  const auto odds_of = [](double chance) { return (chance + 0.02) / (1.02 - chance); };
  const int rounds = std::min(max_rewind, history_.length());
  if (rounds < 8 || chances_.back() > 0.35) return 0;

  // Searching the past is costly, so it waits for a large fill or a fall in our chance.
  const int neutral = history_.ago(0).neutral.count();
  const double odds = odds_of(chances_.back());
  if (history_.ago(1).neutral.count() - neutral <= 15 &&
      odds_of(*std::max_element(chances_.end() - 4, chances_.end())) < 1.5 * odds)
    return 0;

  const State& past = history_.ago(rounds);
  PerSeat<Path> repeats;
  for (int seat = 1; seat < past.seats; ++seat) repeats[seat] = history_.last_steps(seat, rounds);
  Search search(network_, static_cast<Seed>(random_.next()));
  search.move_to(past, repeats);
  search.run(std::max(budget / 4, 64), out_of_time);
  const double factor = 1 + 0.5 * std::sqrt(neutral / double{area});
  return odds_of(search.worth(0).chance) > factor * odds ? rounds : 0;
}

}  // namespace landgrab::bttc
