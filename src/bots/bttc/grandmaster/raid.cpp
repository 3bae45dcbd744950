#include "bots/bttc/grandmaster/raid.hpp"

namespace landgrab::bttc {

Raid::Raid(const State& state, const PerSeat<Path>& steps) {
  int largest = 9;
  for (int seat = 1; seat < state.seats; ++seat) {
    Walk walk(state, seat);
    for (int round = 0; round < static_cast<int>(steps[seat].size()); ++round) {
      const Bitboard was_neutral = walk.neutral;
      const int gain = walk.step_on(steps[seat][round]);
      const Bitboard taken = was_neutral - walk.neutral;
      if (gain <= largest || distance(state.players[0].pawn, taken) > round) continue;
      largest = gain;
      fill = taken;
      rival = seat;
      rounds = round;
    }
  }
}

Policy Raid::restrict(Policy policy, Cell pawn, int round) const {
  float total = 0;
  for (int action = 0; action < step_count; ++action) {
    const Cell next = after_action(pawn, action);
    const bool in_time = on_grid(next) && distance(next, fill) < rounds - round;
    total += policy[action] = in_time ? policy[action] + 1e-6F : 0;
  }
  for (float& chance : policy) chance /= total;
  return policy;
}

}  // namespace landgrab::bttc
