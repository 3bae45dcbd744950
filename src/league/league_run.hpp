#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "arena/run/game_runner.hpp"
#include "league/league.hpp"
#include "league/locks.hpp"

namespace landgrab {

/// Makes a GameRunner that plays where the user chose, and calls the function with it.
using WithRunner =
    std::function<void(RunOptions, const RunSpec&, const std::function<void(GameRunner&)>&)>;

/// Plays a league's games, while versions come and go and settings change.
struct LeagueRun {
  /// Throws InputError.
  void play(const League& league, const WithRunner& with_runner) const;

  /// Without a number, it plays until the process is stopped.
  std::optional<std::int64_t> games;
  /// Whether to wait while fewer than two versions are active, rather than fail.
  bool waits = true;
  Notify notify = [](const std::string& /*line*/) {};
  /// Called before the first game, once the league is known to be free.
  std::function<void()> on_start = [] {};
};

}  // namespace landgrab
