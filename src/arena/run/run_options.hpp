// What a tournament, a comparison, a tuning or a league gives to the GameRunner.

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "arena/run/executor.hpp"
#include "arena/schedule/variants.hpp"
#include "arena/store/store.hpp"

namespace landgrab {

/// The options that all kinds of run share: the game, where it is played and where it is stored.
struct RunOptions {
  explicit RunOptions(const AnyGame& played)
      : game(&played), variants(played), players(played.info().min_players) {}

  /// Makes the games start from the position at `from`, or from each position in that folder.
  /// The other arguments are as for Variants. Sets `variants` and `players`. Throws InputError.
  void start_from(Games games, const std::string& from, const Variants::Lists& lists = {},
                  std::string_view defaults = "");

  const AnyGame* game;
  Variants variants;
  int players;
  Seed seed = 0;
  /// Whether a file that has another seed is resumed with its own, rather than refused.
  bool any_seed = false;
  LaunchOptions launch;

  /// The database. If it is empty, nothing is kept.
  std::string path;
  Replays replays = Replays::failures;
  /// Games at once on this machine. 0 means one for each core.
  int jobs = 0;
  /// A Dask scheduler's address or scheduler file, to play on its workers instead.
  std::string dask;
  /// Called when that cluster has no worker, so that the games have to wait for one.
  std::function<void()> on_no_workers;
  double dask_connect_seconds = 5;
  /// Gets each warning that does not end the run, as one line. Called from any thread.
  std::function<void(const std::string&)> on_notice;
  /// Sees each game before it is stored. An exception abandons the run, and that game.
  std::function<void(const Pairing&, const Result&)> before_storing;
  /// A bot's own clock, such as "turn-ms=50", by its label.
  std::map<std::string, std::string> clocks;
  /// Whether each job, with the bots that it starts, stays on one core.
  bool pin = false;
  /// The folder of the league whose bots play, if any. See arena/store/stored_bots.hpp.
  std::string home;
  /// For the program's progress display: the interval between plain lines, or 0 for a bar.
  double progress_seconds = 0;
};

/// The settings that identify a run. A resumed run must match them.
struct RunSpec {
  std::string command;
  /// They become entrants 0, 1, 2, ... "NAME=BOT" gives a bot a name.
  std::vector<std::string> bots;
  std::vector<RunSetting> terms;
  /// Names for the first bots, where they are not empty.
  std::vector<std::string> names;
};

/// The name, or "", and the BOT string of "NAME=BOT". A name has only letters, digits and "_.-@+".
Entrant split_name(const std::string& text);

/// The entrants of a run. Throws InputError if any of them could not play.
std::vector<Entrant> checked_entrants(const RunOptions& options, const RunSpec& spec);

/// The rows of the database's `settings` table.
std::vector<RunSetting> run_settings(const RunOptions& options, const RunSpec& spec);

/// This machine's threads, or the cluster. Throws InputError.
std::unique_ptr<Executor> executor_for(const RunOptions& options,
                                       const std::vector<std::string>& bots, const BotFiles& files);

}  // namespace landgrab
