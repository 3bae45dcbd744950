#include "bots/bttc/champion/forecast.hpp"

#include <bit>
#include <cassert>

#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

void Forecast::clear() {
  arrival_.fill(never * each_byte);
  deadline_.fill(0);
  fills_.fill(0);
  touched_ = {};
}

void Forecast::add_guess(int guess, const State& state, int seat, std::span<const Cell> path) {
  assert(guess >= 0 && guess < guess_count && path.size() <= horizon);
  const int shift = 8 * guess;
  Walk walk(state, seat);
  Bitboard largest;
  int step = 0;
  for (const Cell cell : path) {
    ++step;
    const Bitboard before = walk.neutral;
    const int gain = walk.step_on(cell);
    if (gain == 0) continue;
    const Bitboard taken = before - walk.neutral;
    taken.for_each([&](Cell each) {
      arrival_[index_of(each)] -= static_cast<std::uint64_t>(never - step) << shift;
    });
    if (gain - 1 <= fills_[guess]) continue;
    fills_[guess] = gain - 1;
    largest = taken;
    largest.remove(cell);
  }
  ends_[guess] = {path.empty() ? state.players[seat].pawn : path.back(), step};
  touched_ |= state.neutral - walk.neutral;

  // Taking a cell inside the fill spoils it even in the round in which it closes. A cell of its
  // wall must be taken before the rival gets there.
  (largest.grown() & state.neutral).for_each([&](Cell cell) {
    const std::uint64_t arrival = (arrival_[index_of(cell)] >> shift) & 0xFF;
    deadline_[index_of(cell)] |= (largest.has(cell) ? arrival : arrival - 1) << shift;
  });
}

double Forecast::stake(Guesses spoilt) const {
  int cells = 0;
  for (; spoilt != 0; spoilt &= spoilt - 1) cells += fills_[std::countr_zero(spoilt) / 8];
  return static_cast<double>(cells) / guess_count;
}

}  // namespace landgrab::bttc
