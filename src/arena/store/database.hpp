// A thin wrapper of SQLite's C interface, which adds ownership and exceptions.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace landgrab {

class Descriptor;

/// A connection. Its calls throw InputError if the file is not a database, is damaged or may not be
/// used, and std::runtime_error for other failures, such as a full disk.
class Database {
 public:
  enum class Access { read, write };

  /// The file must exist. An empty path opens a temporary database, which is deleted on closing.
  Database(std::string path, Access access);

  const std::string& path() const { return path_; }
  void execute(const std::string& sql) const;
  /// Like `execute`, but returns false on failure.
  bool attempt(const char* sql) const noexcept;
  /// The one number that a query returns.
  std::int64_t number(std::string_view sql) const;
  bool has_table(std::string_view name) const;
  /// Whether a WriterLock is held on the file, by this process or another.
  bool has_writer() const;

 private:
  friend class Statement;

  struct Close {
    void operator()(sqlite3* handle) const;
  };

  void open(const std::string& name, int flags, const char* file_system = nullptr);
  void open_in_read_only_folder();
  void check(int code) const;

  std::string path_;
  /// For `has_writer`. All connections to a file share it, and it outlives them, because closing
  /// any descriptor of a file drops every lock that SQLite holds on that file.
  std::shared_ptr<const Descriptor> file_;
  std::unique_ptr<sqlite3, Close> handle_;
};

/// A prepared statement. Users' text must reach SQL only as a bound value.
class Statement {
 public:
  Statement(const Database& database, std::string_view sql);

  /// Resets the statement, and binds these values to its first parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    return then(values...);
  }
  /// Binds these values to the next parameters.
  template <class... Values>
  Statement& then(const Values&... values) {
    (bind(values), ...);
    return *this;
  }

  /// Returns whether there is another row.
  bool step();
  /// Runs a statement that returns no rows. Returns false if another connection holds a lock.
  bool run_unless_locked();
  void reset();

  // Columns count from 0.
  bool is_null(int column) const;
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string text(int column) const;

 private:
  struct Finalize {
    void operator()(sqlite3_stmt* handle) const;
  };

  void bind(std::int64_t value);
  void bind(int value) { bind(std::int64_t{value}); }
  void bind(double value);
  void bind(std::string_view value);
  void bind(std::nullopt_t none);
  template <class Value>
  void bind(const std::optional<Value>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  const Database& database_;
  std::unique_ptr<sqlite3_stmt, Finalize> handle_;
  int bound_ = 0;
};

/// Runs `write` in a transaction that has already begun, and commits it or else rolls it back.
template <class Write>
void commit_after(const Database& database, Statement& commit, const Write& write) {
  try {
    write();
    commit.with().step();
  } catch (...) {
    database.attempt("ROLLBACK");
    throw;
  }
}

}  // namespace landgrab
