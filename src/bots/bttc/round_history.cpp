#include "bots/bttc/round_history.hpp"

#include <algorithm>
#include <cassert>

namespace landgrab::bttc {

void RoundHistory::observe(const State& state) {
  just_rewound_ = !past_.empty() && state.round <= past_.back().round;
  const int undone = just_rewound_ ? std::min(past_.back().round - state.round, length()) : 0;
  for (int seat = 0; seat < state.seats; ++seat) {
    Path& steps = undone_[seat];
    if (just_rewound_) {
      steps = last_steps(seat, undone);
    } else if (!steps.empty()) {
      steps.erase(steps.begin(),
                  steps.front() == state.players[seat].pawn ? steps.begin() + 1 : steps.end());
    }
    if (!state.players[seat].alive) steps.clear();
  }
  if (just_rewound_) past_.resize(length() - undone);
  past_.push_back(state);
}

Path RoundHistory::last_steps(int seat, int rounds) const {
  assert(rounds >= 0 && rounds <= length());
  Path steps;
  while (rounds > 0) steps.push_back(ago(--rounds).players[seat].pawn);
  return steps;
}

}  // namespace landgrab::bttc
