#pragma once

#include "arena/season.hpp"

namespace landgrab {

struct Tournament {
  std::vector<std::string> bots;
  /// Whether the first bot plays in every game, against line-ups of the rest.
  bool gauntlet = false;
  std::int64_t games = 0;

  /// Throws InputError.
  Charter charter() const;
  /// In each round, every bot takes every seat equally often on one seed. It does not depend on
  /// `games`, so a longer tournament begins with the games of a shorter one.
  Schedule schedule(int players, int variants, Seed seed) const;
  void play(Season& season) const;
};

}  // namespace landgrab
