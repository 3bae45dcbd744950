#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "match/any_game.hpp"
#include "results/job_result.hpp"

namespace landgrab {

/// Which games keep their replay.
enum class Replays { none, failures, all };

/// One game to play, here or on another machine.
struct Job {
  std::int64_t number = 0;
  Fixture fixture;
  Replays replays = Replays::none;
  /// Where the replay is left, if it is kept. Its folder is made when needed.
  std::string replay_path;
  bool wants_fingerprint = false;
};

/// Whether any of them runs as a process, against the wall clock.
bool any_outside(const AnyGame& game, const std::vector<std::string>& bots);

/// Empty if `stop` was set before the game ended, which leaves nothing behind.
std::optional<JobResult> play_job(const AnyGame& game, const Job& job,
                                  const std::atomic<bool>& stop);

/// The shell command that plays the same game.
std::string play_command(const AnyGame& game, const Fixture& fixture);

}  // namespace landgrab
