#include "arena/store/database.hpp"

#include <sqlite3.h>
#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <mutex>

#include "core/error.hpp"
#include "core/text.hpp"
#include "process/writer_lock.hpp"

namespace landgrab {
namespace {

/// The one descriptor of this file that the process's connections share.
std::shared_ptr<const Descriptor> shared_descriptor(const std::string& path) {
  static std::mutex mutex;
  static std::map<std::pair<dev_t, ino_t>, std::pair<Descriptor, int>> users;
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return nullptr;
  const std::lock_guard lock(mutex);
  const auto entry = users.try_emplace({status.st_dev, status.st_ino}).first;
  auto& [file, count] = entry->second;
  if (count++ == 0) file = Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return {&file, [entry](const Descriptor* /*file*/) {
            const std::lock_guard closing(mutex);
            if (--entry->second.second == 0) users.erase(entry);
          }};
}

std::string file_uri(const std::string& path) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::absolute(path).string()) {
    uri += letter == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

}  // namespace

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }

Database::Database(std::string path, Access access)
    : path_(std::move(path)), file_(shared_descriptor(path_)) {
  // SQLite gives names such as ":memory:" and "file:x" meanings of its own.
  const std::string name = path_.empty() || path_.starts_with('/') ? path_ : "./" + path_;
  // A reader also asks for write access, so that it can recover and remove the log of a killed
  // writer. SQLite falls back to read access if the file is protected.
  const int locking = access == Access::read ? SQLITE_OPEN_NOMUTEX : SQLITE_OPEN_FULLMUTEX;
  open(name, SQLITE_OPEN_READWRITE | locking);
  if (access == Access::read && !attempt("PRAGMA schema_version")) {
    const int code = sqlite3_errcode(handle_.get());
    if (code != SQLITE_CANTOPEN && code != SQLITE_READONLY) check(code);
    open_in_read_only_folder();
  }
  execute("PRAGMA trusted_schema = OFF");
  // Games are appended and read in order, so a larger cache would only hold pages that are done.
  execute("PRAGMA cache_size = -256");
  if (access == Access::read) execute("PRAGMA query_only = ON");
}

void Database::open(const std::string& name, int flags, const char* file_system) {
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(name.c_str(), &handle, flags, file_system);
  handle_.reset(handle);
  check(code);
  sqlite3_busy_timeout(handle, 20'000);
}

/// A database in write-ahead mode needs FILE-wal and FILE-shm, which cannot be made here.
void Database::open_in_read_only_folder() {
  constexpr int flags = SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
  if (std::error_code ignored; !std::filesystem::exists(path_ + "-wal", ignored)) {
    return open(file_uri(path_) + "?immutable=1", flags);
  }
  // In exclusive mode SQLite indexes the log in its own memory. "unix-none" takes no locks, so a
  // read-only descriptor is enough for that mode.
  open(file_uri(path_), flags, "unix-none");
  execute("PRAGMA locking_mode = EXCLUSIVE");
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Database::attempt(const char* sql) const noexcept {
  return sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

std::int64_t Database::number(std::string_view sql) const {
  Statement query(*this, sql);
  return query.step() ? query.integer(0) : 0;
}

bool Database::has_table(std::string_view name) const {
  return Statement(*this, "SELECT 1 FROM sqlite_schema WHERE name = ?").with(name).step();
}

bool Database::has_writer() const { return file_ && is_being_written(file_->number()); }

void Database::check(int code) const {
  if (code == SQLITE_OK) return;
  const std::string file = path_.empty() ? "a temporary database" : quote(path_);
  const std::string reason = sqlite3_errmsg(handle_.get());
  switch (code) {
    case SQLITE_NOTADB: throw InputError("{} is not a landgrab database", file);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR: throw InputError("{} is damaged: {}", file, reason);
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_BUSY: throw InputError("cannot use {}: {}", file, reason);
    default: throw std::runtime_error(fmt::format("cannot use {}: {}", file, reason));
  }
}

void Statement::Finalize::operator()(sqlite3_stmt* handle) const { sqlite3_finalize(handle); }

Statement::Statement(const Database& database, std::string_view sql) : database_(database) {
  sqlite3_stmt* handle = nullptr;
  database_.check(sqlite3_prepare_v2(database.handle_.get(), sql.data(),
                                     static_cast<int>(sql.size()), &handle, nullptr));
  handle_.reset(handle);
}

bool Statement::step() {
  const int code = sqlite3_step(handle_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.check(code);
  return code == SQLITE_ROW;
}

bool Statement::run_unless_locked() {
  const int code = sqlite3_step(handle_.get());
  if (code != SQLITE_DONE && code != SQLITE_BUSY) database_.check(code);
  reset();
  return code == SQLITE_DONE;
}

void Statement::reset() {
  sqlite3_reset(handle_.get());
  bound_ = 0;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const { return sqlite3_column_double(handle_.get(), column); }

std::string Statement::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
  if (bytes == nullptr) return "";
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind(std::int64_t value) {
  database_.check(sqlite3_bind_int64(handle_.get(), ++bound_, value));
}

void Statement::bind(double value) {
  database_.check(sqlite3_bind_double(handle_.get(), ++bound_, value));
}

void Statement::bind(std::string_view value) {
  // A null pointer would bind NULL.
  const char* bytes = value.empty() ? "" : value.data();
  database_.check(sqlite3_bind_text(handle_.get(), ++bound_, bytes, static_cast<int>(value.size()),
                                    SQLITE_TRANSIENT));
}

void Statement::bind(std::nullopt_t /*none*/) {
  database_.check(sqlite3_bind_null(handle_.get(), ++bound_));
}

}  // namespace landgrab
