#include "bots/bttc/grandmaster/strategy.hpp"

#include <algorithm>
#include <cmath>

namespace landgrab::bttc {

Grandmaster::Decision Grandmaster::decide(const State& state, int budget,
                                          const std::function<bool()>& out_of_time,
                                          int path_rounds) {
  history_.observe(state);
  PerSeat<Path> repeats;
  for (int seat = 1; seat < state.seats; ++seat) repeats[seat] = history_.undone_steps(seat);
  Search search(network_, state, repeats, static_cast<Seed>(random_.next()));

  chances_.resize(history_.length(), 0);
  chances_.push_back(search.chance());
  Decision decision{0, state.players[0].pawn, search.chance(), 0, {}};
  if (goes_back_ && state.players[0].can_go_back)
    decision.rewind = choose_rewind(budget, out_of_time);
  if (decision.rewind > 0 || state.neutral == Bitboard{}) return decision;

  const int action = search.run(budget, out_of_time);
  decision.target = after_action(decision.target, action);
  decision.evaluations = search.evaluations();
  decision.paths = search.likeliest_paths(action, path_rounds);
  return decision;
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
  Search search(network_, past, repeats, static_cast<Seed>(random_.next()));
  const double factor = 1 + 0.5 * std::sqrt(neutral / double{area});
  return odds_of(search.prospect(budget / 4, out_of_time)) > factor * odds ? rounds : 0;
}

}  // namespace landgrab::bttc
