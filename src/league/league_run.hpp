#pragma once

#include <cstdint>
#include <optional>

#include "arena/run/game_runner.hpp"
#include "league/inbox.hpp"
#include "league/league.hpp"

namespace landgrab {

/// Plays a league's games, while versions come and go.
struct LeagueRun {
  /// `runner` must have the league's options and spec. It waits while fewer than two versions are
  /// active, unless `games` is set and there is no inbox. That case throws InputError.
  void play(const League& league, GameRunner& runner) const;

  /// Without a number, it plays until the process is stopped.
  std::optional<std::int64_t> games;
  Inbox* inbox = nullptr;
  Inbox::Notify notify = [](const std::string& /*line*/) {};
};

}  // namespace landgrab
