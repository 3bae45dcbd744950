#include "results/game_row.hpp"

namespace landgrab {

double GameRow::total() const {
  double sum = 0;
  for (const Score score : scores) sum += static_cast<double>(score);
  return sum;
}

double GameRow::place(int seat) const {
  int halves = 1;
  for (int other = 0; other < players; ++other) {
    halves += (scores[other] > scores[seat] ? 1 : 0) + (scores[other] >= scores[seat] ? 1 : 0);
  }
  return halves / 2.0;
}

}  // namespace landgrab
