#pragma once

#include "arena/run/game_runner.hpp"

namespace landgrab {

/// A round robin, or a gauntlet, of a fixed number of games.
struct Tournament {
  std::vector<std::string> bots;
  /// Whether the first bot plays in every game, against line-ups of the rest.
  bool gauntlet = false;
  std::int64_t games = 0;
  /// In a gauntlet, how many of the first bots lead. Each plays the same games against the rest.
  int leaders = 1;

  /// Throws InputError.
  RunSpec spec() const;
  /// In each block, every bot takes every seat equally often. The schedule does not depend on
  /// `games`, so a longer tournament begins with the games of a shorter one.
  Schedule schedule(int players, int variants, Seed seed) const;
  void play(GameRunner& runner) const;
};

}  // namespace landgrab
