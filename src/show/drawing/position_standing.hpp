#pragma once

#include <string>

#include "match/result.hpp"
#include "replay/position.hpp"

namespace landgrab {

/// A position's scores, with its seats named "Seat 0" and so on, since it has no bots.
inline Result standing_in(const Position& position) {
  Result standing;
  standing.game = position.game->info().name;
  for (int seat = 0; seat < position.players; ++seat) {
    standing.players.emplace_back().bot = "Seat " + std::to_string(seat);
  }
  standing.set_scores(position.scores);
  return standing;
}

}  // namespace landgrab
