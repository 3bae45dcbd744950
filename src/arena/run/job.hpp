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
  /// The folder that the fixture's stored bots are relative to. See arena/store/stored_bots.hpp.
  std::string home;
  /// With Replays::failures, a game with an outside bot also keeps its replay if some seat's
  /// deficit (see GameRow) is above that seat's entry.
  std::optional<PerSeat<double>> keep_if_behind;
};

/// How often a game is played again when a bot timed out only for lack of a core.
inline constexpr int max_restarts = 4;

/// Whether any of the bots is a process, which is timed by the wall clock.
bool any_outside(const AnyGame& game, const std::vector<std::string>& bots);

/// Returns nothing, and leaves no replay, if `stop` is set before the game ends.
std::optional<JobResult> play_job(const AnyGame& game, const Job& job,
                                  const std::atomic<bool>& stop);

/// The shell command that plays the same game.
std::string play_command(const AnyGame& game, const Fixture& fixture);

}  // namespace landgrab
