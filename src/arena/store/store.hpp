#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/schedule/variants.hpp"
#include "arena/store/run_reader.hpp"
#include "match/external/bot_files.hpp"
#include "process/descriptor.hpp"
#include "results/job_result.hpp"

namespace landgrab {

/// A setting that decides which games are played, or how they end.
struct RunSetting {
  std::string name;
  std::string value;
  /// Whether a resumed run must have the same value. If not, an existing file keeps its own.
  bool binding = true;
  /// The value that a file is taken to have if it is older than this setting.
  std::string if_missing;
};

/// Keeps a second landgrab from writing to a file. The kernel releases it if the process dies.
class WriterLock {
 public:
  /// Creates the file if there is none. Throws InputError.
  explicit WriterLock(const std::string& path);

 private:
  Descriptor file_;
};

/// Adds games to a database, each in a transaction of its own.
// The lock is the first base so that it is closed last: closing any descriptor of a file drops the
// locks that SQLite holds on it.
class Store : private WriterLock, public RunReader {
 public:
  /// Creates a database, or opens one that was created with the same settings and bot files. Any
  /// other file is left unchanged, and an InputError names the difference. With an empty path the
  /// database is temporary.
  Store(const std::string& path, const AnyGame& game, const std::vector<RunSetting>& settings,
        const std::vector<Settings>& variants, const BotFiles& files,
        const std::vector<StartPosition>& positions = {});
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() { settle(); }

  /// Whether the database was created just now.
  bool is_new() const { return is_new_; }
  /// One more than the highest number of a stored game.
  std::int64_t next_number() const {
    return database().number("SELECT coalesce(max(number) + 1, 0) FROM games");
  }
  /// Adds the entrant unless its label is known, and returns its number.
  int enter(const Entrant& entrant);
  void add(const Pairing& pairing, const JobResult& played);
  /// Reads the entrants that other connections have added.
  void reload_entrants();
  /// Sets a setting that a resumed run need not match.
  void remember(const std::string& name, const std::string& value);
  /// Moves the games from the write-ahead log into the file itself. Returns false if some stay in
  /// the log, because another program is in the middle of a query.
  bool settle() noexcept;

 private:
  struct Statements {
    explicit Statements(const Database& database);

    Statement begin;
    Statement add_game;
    Statement add_failure;
    Statement add_setbacks;
    Statement add_figure;
    Statement add_warning;
    Statement add_times;
    Statement commit;
    /// Left unfinished between syncs, so that SQLite keeps its read lock. Taking and releasing that
    /// lock would be a third of the cost of a commit.
    Statement keep_reading;
  };

  void create(const std::vector<RunSetting>& settings, const std::vector<Settings>& variants,
              const BotFiles& files, const std::vector<StartPosition>& positions);
  void check_same(const std::vector<RunSetting>& settings, const BotFiles& files) const;
  void check_rules() const;
  void start_log();
  template <class Write>
  void transact(const Write& write);
  void insert(const Pairing& pairing, const JobResult& played);
  void hold_read_lock();
  void sync();

  std::optional<Statements> statements_;
  bool is_new_ = false;
  /// Whether the file has a write-ahead log, as it does on a local disk.
  bool has_log_ = true;
  std::map<std::string, int> numbers_;
  int games_unsynced_ = 0;
  std::chrono::steady_clock::time_point synced_;
};

}  // namespace landgrab
