#include "arena/store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <nlohmann/json.hpp>

#include "arena/store/engine_identity.hpp"
#include "arena/store/schema.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "process/writer_lock.hpp"

namespace landgrab {
namespace {

/// A commit survives the death of the process at once, and a power cut once the log is synced.
constexpr std::chrono::seconds sync_interval{5};
/// Keeps the log to a few megabytes.
constexpr int most_games_unsynced = 4000;

std::string shown_setting(const std::string& value) {
  return value.empty() ? "none" : quote(value);
}

}  // namespace

WriterLock::WriterLock(const std::string& path) {
  if (path.empty()) return;
  file_ = Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666));
  struct stat status {};
  if (!file_.is_open() || fstat(file_.number(), &status) != 0) {
    const std::string reason = system_reason();
    throw InputError("cannot write {}: {}", quote(path), reason);
  }
  // SQLite takes a file of one byte for an empty database, and would overwrite it.
  if (!S_ISREG(status.st_mode) || status.st_size == 1) {
    throw InputError("{} is not a landgrab database", quote(path));
  }
  if (announce_writing(file_.number())) return;
  const std::string reason =
      errno == EAGAIN || errno == EACCES ? "another landgrab is writing to it" : system_reason();
  throw InputError("cannot write {}: {}", quote(path), reason);
}

Store::Store(const std::string& path, const AnyGame& game, const std::vector<RunSetting>& terms,
             const std::vector<Settings>& variants, const BotFiles& files)
    : WriterLock(path), RunReader(path) {
  // Every commit writes a whole page, so pages are small.
  database().execute("PRAGMA page_size = 1024");
  if (database().number("SELECT count(*) FROM sqlite_schema") == 0) create(terms, variants, files);
  check_format();
  read_settings();
  check_same(terms, files);
  read_tables(game);
  for (const Entrant& entrant : entrants()) numbers_.emplace(entrant.label, numbers_.size());
  database().execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0");
  statements_.emplace(database());
  sync();
}

Store::Statements::Statements(const Database& database)
    : begin(database, "BEGIN"),
      add_game(database,
               "INSERT INTO games VALUES (?,?,?,?,?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?)"),
      add_failure(database, "INSERT INTO troubles VALUES (?,?,?,?,?,?,?,?)"),
      commit(database, "COMMIT"),
      keep_reading(database, "SELECT 1 FROM settings") {}

void Store::create(const std::vector<RunSetting>& terms, const std::vector<Settings>& variants,
                   const BotFiles& files) {
  database().execute(fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                 database_id, database_version, database_schema));
  Statement add_setting(database(), "INSERT INTO settings VALUES (?, ?)");
  for (const RunSetting& term : terms) add_setting.with(term.name, term.value).step();
  Statement add_variant(database(), "INSERT INTO variants VALUES (?, ?)");
  for (int id = 0; const Settings& options : variants) {
    add_variant.with(id++, to_line(options.to_json())).step();
  }
  Statement add_file(database(), "INSERT INTO files VALUES (?, ?, ?)");
  for (const BotFile& file : files.all()) add_file.with(file.bot, file.path, file.digest).step();
  database().execute("COMMIT");
}

void Store::check_same(const std::vector<RunSetting>& terms, const BotFiles& files) const {
  for (const RunSetting& term : terms) {
    if (!term.binding || setting(term.name) == term.value) continue;
    if (term.name == "landgrab" && has_same_behaviour(setting(term.name))) continue;
    throw InputError("{} was started with {} {}, not {}: give another --out", quote(path()),
                     term.name, shown_setting(setting(term.name)), shown_setting(term.value));
  }
  for (Statement query(database(), "SELECT bot, path, digest FROM files"); query.step();) {
    const BotFile file{query.text(0), query.text(1), query.text(2)};
    if (files.has(file)) continue;
    throw InputError("the bot file {} has changed since {} was started: give another --out",
                     quote(file.path), quote(path()));
  }
}

template <class Write>
void Store::transact(const Write& write) {
  statements_->begin.with().step();
  try {
    write();
    statements_->commit.with().step();
  } catch (...) {
    database().attempt("ROLLBACK");
    throw;
  }
}

int Store::enter(const Entrant& entrant) {
  if (const auto known = numbers_.find(entrant.label); known != numbers_.end()) {
    return known->second;
  }
  const auto id = static_cast<int>(entrants().size());
  transact([&] {
    Statement(database(), "INSERT INTO entrants VALUES (?, ?, ?)")
        .with(id, entrant.label, entrant.bot)
        .step();
  });
  add_entrant(entrant);
  return numbers_[entrant.label] = id;
}

void Store::add(const Pairing& pairing, const JobResult& played) {
  transact([&] { insert(pairing, played); });
  if (++games_unsynced_ == most_games_unsynced ||
      std::chrono::steady_clock::now() - synced_ > sync_interval) {
    sync();
  }
}

void Store::insert(const Pairing& pairing, const JobResult& played) {
  Statement& row = statements_->add_game;
  row.with(pairing.number, pairing.block, pairing.variant, pairing.seed, played.result.turns,
           played.result.ending, played.fingerprint, played.has_replay ? 1 : 0);
  // The columns of unused seats are never bound, and so stay null.
  for (int seat = 0; seat < players(); ++seat) {
    const PlayerResult& player = played.result.players.at(seat);
    row.then(pairing.entrants[seat], player.score, player.think_mean_ms, player.think_max_ms);
  }
  row.step();
  for (int seat = 0; seat < players(); ++seat) {
    const PlayerResult& player = played.result.players[seat];
    if (player.status == Status::ok && player.errors == 0) continue;
    statements_->add_failure.with(pairing.number, seat, name_of(player.status), player.failed_turn)
        .then(player.detail, player.last_stderr, player.errors, player.first_error)
        .step();
  }
}

void Store::sync() {
  statements_->keep_reading.reset();
  // Should it fail, the games stay in the log.
  database().attempt("PRAGMA wal_checkpoint");
  statements_->keep_reading.step();
  games_unsynced_ = 0;
  synced_ = std::chrono::steady_clock::now();
}

void Store::settle() noexcept {
  statements_->keep_reading.reset();
  // It fails while another process reads the file. The last to close it then folds the log in.
  database().attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
}

}  // namespace landgrab
