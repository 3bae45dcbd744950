#include "results/game_row.hpp"

#include <algorithm>

#include "match/result.hpp"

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

double GameRow::deficit(int seat) const {
  const Score best = *std::max_element(scores.begin(), scores.begin() + players);
  if (best == scores[seat]) return 0;
  return (static_cast<double>(best) - static_cast<double>(scores[seat])) / total();
}

GameRow game_row(const Pairing& pairing, const Result& result) {
  GameRow row{pairing};
  row.turns = result.turns;
  for (const PlayerResult& player : result.players) row.scores.at(row.players++) = player.score;
  return row;
}

}  // namespace landgrab
