#include "arena/store/store.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef __linux__
#include <sys/vfs.h>
#else
#include <sys/mount.h>
#endif
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <thread>

#include "arena/store/revisions.hpp"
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

bool is_on_network(const std::string& path) {
  struct statfs system {};
  if (statfs(path.c_str(), &system) != 0) return true;
#ifdef __linux__
  constexpr std::array<std::uint32_t, 18> shared{
      0x6969,      // NFS
      0x517b,      // SMB
      0xff534d42,  // CIFS
      0xfe534d42,  // SMB2
      0x5346414f,  // OpenAFS
      0x6b414653,  // kAFS
      0x73757245,  // Coda
      0x00c36400,  // Ceph
      0x0bd00bd0,  // Lustre
      0x47504653,  // GPFS
      0x19830326,  // BeeGFS
      0xaad7aaea,  // PanFS
      0x01161970,  // GFS2
      0x7461636f,  // OCFS2
      0x01021997,  // 9P, as for Windows's drives under WSL
      0x786f4256,  // VirtualBox's shared folders
      0xbacbacbc,  // VMware's shared folders
      0x65735546,  // FUSE, as for sshfs and GlusterFS
  };
  return std::ranges::count(shared, static_cast<std::uint32_t>(system.f_type)) > 0;
#else
  return (system.f_flags & MNT_LOCAL) == 0;
#endif
}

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
  if (errno == EAGAIN || errno == EACCES) {
    throw InputError("cannot write {}: another landgrab is writing to it", quote(path));
  }
  const std::string reason = system_reason();
  throw InputError(
      "cannot lock {}: {}; a database is not safe on a network file system without locks, so put "
      "it on a local disk",
      quote(path), reason);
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
  read_tables(game);
  use_positions(positions);
  // A league plays on under new rules, since its games are not one experiment.
  if (!is_new_ && home().empty()) check_rules();
  start_log();
  database().execute(std::string(optional_tables));
  statements_.emplace(database());
  reload_entrants();
  if (const int revision = game.info().rules_revision;
      (is_new_ || !home().empty()) && rules_revision(next_number()) < revision) {
    remember(fmt::format("{}{}", rules_setting_prefix, revision), std::to_string(next_number()));
  }
  sync();
}

Store::Statements::Statements(const Database& database)
    : begin(database, "BEGIN IMMEDIATE"),
      add_game(database,
               "INSERT INTO games VALUES (?,?,?,?,?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?)"),
      add_failure(database, "INSERT OR REPLACE INTO troubles VALUES (?,?,?,?,?,?,?,?)"),
      add_setbacks(database, "INSERT OR REPLACE INTO setbacks VALUES (?, ?)"),
      add_figure(database, "INSERT OR REPLACE INTO figures VALUES (?, ?, ?, ?)"),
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
    const std::string stored = find_setting(given.name).value_or(given.if_missing);
    if (!given.binding || stored == given.value) continue;
    throw InputError("{} was started with {} {}, not {}: give another --out", quote(path()),
                     given.name, shown_setting(stored), shown_setting(given.value));
  }
  for (const BotFile& file : bot_files()) {
    if (files.has(file)) continue;
    throw InputError("the bot file {} has changed since {} was started: give another --out",
                     quote(file.path), quote(path()));
  }
}

/// A run never mixes revisions. It ends under its own, unless a correction has changed so many of
/// its games that the rest are not worth playing.
void Store::check_rules() const {
  constexpr int seeds = 200;
  constexpr int most_changed = seeds / 10;
  const int revision = rules_revision(0);
  if (revision == game().info().rules_revision) return;
  for (int variant = 0; variant < std::ssize(variants()); ++variant) {
    Fixture fixture = portable_fixture({.variant = variant});
    fixture.bots.resize(players());
    int changed = 0;
    for (fixture.seed = 0; fixture.seed < seeds; ++fixture.seed) {
      fixture.options = variants()[variant];
      changed += restore_rules(game().info(), revision, fixture) ? 1 : 0;
    }
    if (changed <= most_changed) continue;
    throw InputError(
        "{} was started under revision {} of the rules of {}, and revision {} plays its games "
        "differently: give another --out",
        quote(path()), revision, game().info().name, game().info().rules_revision);
  }
}

void Store::start_log() {
  // The log's index is shared memory, which machines cannot share. A rollback journal needs only
  // file locks, and the WriterLock has shown that they work.
  has_log_ = path().empty() || !is_on_network(path());
  if (!has_log_) {
    return database().execute(
        "PRAGMA busy_timeout = 60000; PRAGMA journal_mode = DELETE; PRAGMA synchronous = FULL");
  }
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
    hold_read_lock();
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
  hold_read_lock();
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
    for (const auto& [name, value] : played.figures[seat]) {
      statements_->add_figure.with(pairing.number, seat, name, value).step();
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

void Store::hold_read_lock() {
  // Without a log, a reader would keep every other writer out.
  if (has_log_) statements_->keep_reading.step();
}

void Store::sync() {
  statements_->keep_reading.reset();
  // If this fails, the games stay in the log.
  database().attempt("PRAGMA wal_checkpoint");
  hold_read_lock();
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
