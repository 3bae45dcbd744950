#include "arena/store/database.hpp"

#include <sqlite3.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }

Database::Database(std::string path, Access access) : path_(std::move(path)) {
  // SQLite gives names such as ":memory:" and "file:x" meanings of its own.
  const std::string name = path_.empty() || path_.starts_with('/') ? path_ : "./" + path_;
  // A reader also asks to write, so that it can recover the log of a killed writer and tidy it
  // away. SQLite falls back to reading where the file is protected.
  const int locking = access == Access::read ? SQLITE_OPEN_NOMUTEX : SQLITE_OPEN_FULLMUTEX;
  sqlite3* handle = nullptr;
  const int code = sqlite3_open_v2(name.c_str(), &handle, SQLITE_OPEN_READWRITE | locking, nullptr);
  handle_.reset(handle);
  check(code);
  sqlite3_busy_timeout(handle, 20'000);
  execute("PRAGMA trusted_schema = OFF");
  // Games are appended and read in order, so a larger cache would only hold pages that are done.
  execute("PRAGMA cache_size = -256");
  if (access == Access::read) execute("PRAGMA query_only = ON");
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
