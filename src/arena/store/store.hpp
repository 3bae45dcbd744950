#pragma once

#include <chrono>

#include "arena/store/run_reader.hpp"
#include "match/external/bot_files.hpp"
#include "process/descriptor.hpp"
#include "results/job_result.hpp"

namespace landgrab {

/// A setting that decides which games are played, or how they end.
struct RunSetting {
  std::string name;
  std::string value;
  /// Otherwise it only starts a new file, and an old one keeps its own.
  bool binding = true;
};

/// The right to be a file's one writer. It ends with the process, however that ends.
class WriterLock {
 public:
  /// Makes the file if there is none. Throws InputError.
  explicit WriterLock(const std::string& path);

 private:
  Descriptor file_;
};

/// Adds games to a database, each in a transaction of its own.
// The lock is the first base so that it is closed last: closing any descriptor of a file drops the
// locks that SQLite holds on it.
class Store : private WriterLock, public RunReader {
 public:
  /// Starts a file, or opens one that was started with the same terms and bot files. Any other is
  /// left as it is, with an InputError that names the difference. An empty path keeps nothing.
  Store(const std::string& path, const AnyGame& game, const std::vector<RunSetting>& terms,
        const std::vector<Settings>& variants, const BotFiles& files);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store() { settle(); }

  /// The entrant's number, which is a new one only if its label is new.
  int enter(const Entrant& entrant);
  void add(const Pairing& pairing, const JobResult& played);
  /// Folds the write-ahead log into the file, if it can, so that the file alone holds every game.
  void settle() noexcept;

 private:
  struct Statements {
    explicit Statements(const Database& database);

    Statement begin;
    Statement add_game;
    Statement add_failure;
    Statement commit;
    /// Left unfinished between syncs. SQLite then keeps its read lock, whose taking and dropping is
    /// a third of the cost of a commit.
    Statement keep_reading;
  };

  void create(const std::vector<RunSetting>& terms, const std::vector<Settings>& variants,
              const BotFiles& files);
  void check_same(const std::vector<RunSetting>& terms, const BotFiles& files) const;
  template <class Write>
  void transact(const Write& write);
  void insert(const Pairing& pairing, const JobResult& played);
  void sync();

  std::optional<Statements> statements_;
  std::map<std::string, int> numbers_;
  int games_unsynced_ = 0;
  std::chrono::steady_clock::time_point synced_;
};

}  // namespace landgrab
