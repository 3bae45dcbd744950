#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "arena/run/executor.hpp"
#include "arena/schedule/variants.hpp"
#include "arena/store/store.hpp"

namespace landgrab {

/// What a tournament, a comparison and a tuning have in common: the games, and where they go.
struct RunOptions {
  explicit RunOptions(const AnyGame& played)
      : game(&played), variants(played), players(played.info().min_players) {}

  const AnyGame* game;
  Variants variants;
  int players;
  Seed seed = 0;
  /// Whether a file that has another seed is resumed with that, rather than refused.
  bool any_seed = false;
  LaunchOptions launch;

  /// The database. Empty keeps nothing.
  std::string path;
  Replays replays = Replays::failures;
  /// Games at once on this machine; 0 is one for each core.
  int jobs = 0;
  /// A Dask scheduler's address, to play there instead.
  std::string dask;
  /// Called when that cluster has no worker, and the games wait for one.
  std::function<void()> on_no_workers;
};

/// What a command adds to the setup.
struct RunSpec {
  std::string command;
  /// They become entrants 0, 1, 2, ...
  std::vector<std::string> bots;
  std::vector<RunSetting> terms;
};

struct Progress {
  /// Those found in the file included.
  std::int64_t done = 0;
  std::int64_t played_now = 0;
  std::int64_t total = 0;
  /// Whether it may well stop short of the total.
  bool at_most = false;
  /// How things stand, in a few words.
  std::string note;
};

/// The games of one command. Each is played once, wherever the setup says, and stored as it ends.
/// A command is a pure function of its games' results, so it resumes by running again from the
/// start and finding them stored.
class GameRunner {
 public:
  /// Throws InputError, and touches no file unless the bots and options are good.
  GameRunner(const RunOptions& setup, const RunSpec& spec);
  GameRunner(const GameRunner&) = delete;
  GameRunner& operator=(const GameRunner&) = delete;
  ~GameRunner();

  const RunReader& reader() const { return store_; }
  Seed seed() const { return store_.number_setting("--seed"); }
  int variants() const { return static_cast<int>(store_.variants().size()); }
  /// Adds a bot that differs from one of the charter's in its parameters only.
  int enter(const std::string& bot);

  /// Plays those of the games that are not yet stored.
  void play(GameRange numbers, const Schedule& schedule);
  /// The same, and gives each game to `take` in order of number, until that returns false.
  void play(GameRange numbers, const Schedule& schedule,
            const std::function<bool(const GameRow&)>& take);

  /// `watcher` is called when a stage begins and after each game, from one thread at a time.
  void watch(std::function<void(const Progress&)> watcher) { watcher_ = std::move(watcher); }
  void begin_stage(std::int64_t games, bool at_most);
  void set_note(std::string note);

  /// For the last moment of the process, from any thread: stores no more games, and leaves the file
  /// whole. Returns how far things got.
  Progress interrupt();

  // Released, and defined in compat/.
  const RunReader& archive() const;

 private:
  void play_missing(const std::vector<GameRange>& gaps, const Schedule& schedule,
                    bool wants_fingerprint, const std::function<bool()>& after_each);
  Job job_of(const Pairing& pairing, bool wants_fingerprint) const;
  void record(const Pairing& pairing, const JobResult& played);
  void report_progress() const;
  void remove_unfinished_replays() const;

  Replays replays_;
  BotFiles files_;
  std::unique_ptr<Executor> executor_;
  Store store_;
  std::function<void(const Progress&)> watcher_;
  /// Holds `interrupt` off while a game is stored and taken.
  std::recursive_mutex mutex_;
  Progress progress_;
  bool interrupted_ = false;
};

}  // namespace landgrab
