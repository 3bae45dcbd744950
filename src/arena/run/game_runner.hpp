#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "arena/run/replay_folder.hpp"
#include "arena/run/run_options.hpp"

namespace landgrab {

/// How far the current stage of a run has got.
struct Progress {
  /// Including the games that were already in the file.
  std::int64_t done = 0;
  std::int64_t played_now = 0;
  /// 0 if the run has no end.
  std::int64_t total = 0;
  /// Whether the run is likely to stop before the total.
  bool at_most = false;
  /// The result so far, in a few words.
  std::string note;
};

/// A game that is chosen when it is due, rather than by a Schedule.
struct ChosenGame {
  Pairing pairing;
  /// As in Job.
  std::optional<PerSeat<double>> keep_if_behind;
};

/// Asks the Store which scheduled games are missing, passes them to an Executor, and stores each
/// game as it ends. Resuming needs no code of its own: the same command finds fewer games missing.
class GameRunner {
 public:
  /// Throws InputError. It touches no file unless the bots and options are valid.
  GameRunner(const RunOptions& options, const RunSpec& spec);
  GameRunner(const GameRunner&) = delete;
  GameRunner& operator=(const GameRunner&) = delete;
  ~GameRunner();

  const RunReader& reader() const { return store_; }
  Seed seed() const { return store_.number_setting("--seed"); }
  int variants() const { return static_cast<int>(store_.variants().size()); }
  /// Adds a bot that differs from one of the RunSpec's only in its parameters.
  int enter(const std::string& bot);
  /// Reads the entrants that another process has added to the database.
  void reload_entrants();
  /// Stores a setting that a resumed run need not match, such as the number of games planned.
  void remember(const std::string& name, const std::string& value);

  /// Plays those of the games that are not yet stored.
  void play(GameRange numbers, const Schedule& schedule);
  /// The same, and gives each game to `take` in order of number, until that returns false.
  void play(GameRange numbers, const Schedule& schedule,
            const std::function<bool(const GameRow&)>& take);
  /// Plays `count` games, numbered on from the last one stored. It calls `choose` for each number
  /// in turn, as late as it can, and `take` for each game that ends, but never two calls at a time.
  /// An exception from either abandons the games under way.
  void play_chosen(std::int64_t count, const std::function<ChosenGame(std::int64_t number)>& choose,
                   const std::function<void(const GameRow&)>& take);

  /// `watcher` is called when a stage begins and after each game, from one thread at a time.
  void watch(std::function<void(const Progress&)> watcher) { watcher_ = std::move(watcher); }
  void begin_stage(std::int64_t games, bool at_most);
  void set_note(std::string note);

  /// To be called from any thread when the process is about to end. Stops storing games, moves the
  /// log into the file, and returns how far the run got.
  Progress interrupt();

 private:
  GameRunner(const RunOptions& options, const RunSpec& spec, const std::vector<Entrant>& entrants);

  void play_missing(const std::vector<GameRange>& gaps, const Schedule& schedule,
                    bool wants_fingerprint, const std::function<bool()>& after_each);
  Job job_of(const Pairing& pairing) const;
  void record(const Pairing& pairing, const JobResult& played);
  void note_starvation(const JobResult& played);
  void advance(std::int64_t games);
  void report_progress() const;
  void notify(const std::string& line) const;
  void finish();

  Replays replays_;
  std::function<void(const std::string&)> on_notice_;
  std::function<void(const Pairing&, const Result&)> before_storing_;
  BotFiles files_;
  std::unique_ptr<Executor> executor_;
  Store store_;
  ReplayFolder replay_folder_;
  std::function<void(const Progress&)> watcher_;
  /// Guards the store and the progress, and so delays `interrupt` until a game is stored and taken.
  std::recursive_mutex mutex_;
  Progress progress_;
  std::int64_t restarts_ = 0;
  bool interrupted_ = false;
};

}  // namespace landgrab
