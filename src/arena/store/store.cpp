#include "arena/store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <nlohmann/json.hpp>

#include <thread>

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
/// How long a resumed run waits for another program's query to end.
constexpr std::chrono::seconds reader_patience{5};
/// Distinct warnings that are kept for one entrant.
constexpr int most_warnings_kept = 10;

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

Store::Store(const std::string& path, const AnyGame& game, const std::vector<RunSetting>& settings,
             const std::vector<Settings>& variants, const BotFiles& files,
             const std::vector<StartPosition>& positions)
    : WriterLock(path), RunReader(path) {
  // Every commit writes a whole page, so pages are small.
  database().execute("PRAGMA page_size = 1024");
  is_new_ = database().number("SELECT count(*) FROM sqlite_schema") == 0;
  if (is_new_) create(settings, variants, files, positions);
  check_format();
  read_settings();
  check_same(settings, files);
  start_log();
  database().execute(std::string(optional_tables));
  read_tables(game);
  use_positions(positions);
  statements_.emplace(database());
  reload_entrants();
  sync();
}

Store::Statements::Statements(const Database& database)
    : begin(database, "BEGIN IMMEDIATE"),
      add_game(database,
               "INSERT INTO games VALUES (?,?,?,?,?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?)"),
      add_failure(database, "INSERT OR REPLACE INTO troubles VALUES (?,?,?,?,?,?,?,?)"),
      add_setbacks(database, "INSERT OR REPLACE INTO setbacks VALUES (?, ?)"),
      add_warning(database,
                  "INSERT INTO warnings SELECT ?1, ?2, 1, ?3"
                  " WHERE (SELECT count(*) FROM warnings WHERE entrant = ?1 AND text != ?2) < ?4"
                  " ON CONFLICT (entrant, text)"
                  " DO UPDATE SET seats = seats + 1, first_game = min(first_game, ?3)"),
      add_times(database,
                "INSERT INTO times VALUES (?, 1, ?, ?, ?, ?, ?) ON CONFLICT (entrant) DO UPDATE SET"
                " seats = seats + 1, cpu_ms = cpu_ms + ?2, cpu_max_ms = max(cpu_max_ms, ?3),"
                " wait_ms = wait_ms + ?4, wait_max_ms = max(wait_max_ms, ?5),"
                " cut_short = cut_short + ?6"),
      commit(database, "COMMIT"),
      keep_reading(database, "SELECT 1 FROM settings") {}

void Store::create(const std::vector<RunSetting>& settings, const std::vector<Settings>& variants,
                   const BotFiles& files, const std::vector<StartPosition>& positions) {
  database().execute(
      fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {} {}", database_id,
                  database_version, database_schema, optional_tables));
  Statement add_setting(database(), "INSERT INTO settings VALUES (?, ?)");
  for (const RunSetting& given : settings) add_setting.with(given.name, given.value).step();
  Statement add_variant(database(), "INSERT INTO variants VALUES (?, ?)");
  for (int id = 0; const Settings& options : variants) {
    add_variant.with(id++, to_line(options.to_json())).step();
  }
  Statement add_position(database(), "INSERT INTO positions VALUES (?, ?, ?)");
  for (int id = 0; const StartPosition& position : positions) {
    add_position.with(id++, position.path, to_line(*position.board)).step();
  }
  Statement add_file(database(), "INSERT INTO files VALUES (?, ?, ?)");
  for (const BotFile& file : files.all()) add_file.with(file.bot, file.path, file.digest).step();
  database().execute("COMMIT");
}

void Store::check_same(const std::vector<RunSetting>& settings, const BotFiles& files) const {
  for (const RunSetting& given : settings) {
    // A file from before a flag existed was started without that flag.
    const std::string stored = find_setting(given.name).value_or("");
    if (!given.binding || stored == given.value) continue;
    if (given.name == "landgrab" && has_same_behaviour(stored)) continue;
    throw InputError("{} was started with {} {}, not {}: give another --out", quote(path()),
                     given.name, shown_setting(stored), shown_setting(given.value));
  }
  for (const BotFile& file : bot_files()) {
    if (files.has(file)) continue;
    throw InputError("the bot file {} has changed since {} was started: give another --out",
                     quote(file.path), quote(path()));
  }
}

void Store::start_log() {
  // A finished file has no log, and SQLite can start one only while nobody is reading. It does not
  // always wait for that by itself.
  const auto deadline = std::chrono::steady_clock::now() + reader_patience;
  database().execute("PRAGMA busy_timeout = 100");
  while (!database().attempt("PRAGMA journal_mode = WAL") &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  try {
    database().execute("PRAGMA journal_mode = WAL");
  } catch (const InputError& error) {
    throw InputError("{}; if another program is in the middle of a query on it, end that first",
                     error.what());
  }
  database().execute(
      "PRAGMA busy_timeout = 60000; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0");
}

template <class Write>
void Store::transact(const Write& write) {
  if (!statements_->begin.run_unless_locked()) {
    // Another connection is writing, or has written since the read lock was taken. SQLite waits for
    // its turn only without that lock.
    statements_->keep_reading.reset();
    statements_->begin.with().step();
    statements_->keep_reading.step();
  }
  commit_after(database(), statements_->commit, write);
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

void Store::reload_entrants() {
  statements_->keep_reading.reset();
  read_new_entrants();
  for (std::size_t id = numbers_.size(); id < entrants().size(); ++id) {
    numbers_.emplace(entrants()[id].label, id);
  }
  statements_->keep_reading.step();
}

void Store::remember(const std::string& name, const std::string& value) {
  if (find_setting(name) == value) return;
  transact([&] {
    Statement(database(), "INSERT OR REPLACE INTO settings VALUES (?, ?)").with(name, value).step();
  });
  set_setting(name, value);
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
  const auto seats = static_cast<int>(played.result.players.size());
  for (int seat = 0; seat < players(); ++seat) {
    if (seat < seats) {
      const PlayerResult& player = played.result.players[seat];
      row.then(pairing.entrants[seat], player.score, player.think_mean_ms, player.think_max_ms);
    } else {
      row.then(std::nullopt, std::nullopt, std::nullopt, std::nullopt);
    }
  }
  row.step();
  if (!played.setbacks.empty()) {
    statements_->add_setbacks.with(pairing.number, played.setbacks).step();
  }
  for (int seat = 0; seat < seats; ++seat) {
    const PlayerResult& player = played.result.players[seat];
    if (player.cpu_max_ms > 0 || player.wait_max_ms > 0 || player.searches_cut_short > 0) {
      statements_->add_times.with(pairing.entrants[seat], player.cpu_mean_ms, player.cpu_max_ms)
          .then(player.wait_mean_ms, player.wait_max_ms, player.searches_cut_short > 0 ? 1 : 0)
          .step();
    }
    for (const std::string& warning : player.warnings) {
      statements_->add_warning
          .with(pairing.entrants[seat], warning, pairing.number, most_warnings_kept)
          .step();
    }
    if (player.status == Status::ok && player.errors == 0) continue;
    const int turn = player.status == Status::ok ? player.first_error_turn : player.failed_turn;
    statements_->add_failure.with(pairing.number, seat, name_of(player.status), turn)
        .then(player.detail, player.last_stderr, player.errors, player.first_error)
        .step();
  }
}

void Store::sync() {
  statements_->keep_reading.reset();
  // If this fails, the games stay in the log.
  database().attempt("PRAGMA wal_checkpoint");
  statements_->keep_reading.step();
  games_unsynced_ = 0;
  synced_ = std::chrono::steady_clock::now();
}

bool Store::settle() noexcept {
  statements_->keep_reading.reset();
  bool is_whole = false;
  try {
    // Long enough for the chunk that one of our own readers may be reading.
    database().execute("PRAGMA busy_timeout = 1000");
    Statement checkpoint(database(), "PRAGMA wal_checkpoint(TRUNCATE)");
    is_whole = checkpoint.step() && checkpoint.integer(1) == checkpoint.integer(2);
  } catch (const std::exception&) {
    return false;
  }
  // This fails while another connection is open. The last one to close then removes the log.
  database().attempt("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
  return is_whole;
}

}  // namespace landgrab
