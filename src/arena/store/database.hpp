// Just enough of SQLite's C interface, with ownership and exceptions.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace landgrab {

/// A file that is no database, is damaged or may not be used throws InputError. Other failures,
/// such as a full disk, throw std::runtime_error.
class Database {
 public:
  enum class Access { read, write };

  /// The file must exist. An empty path is a private database that vanishes when closed.
  Database(std::string path, Access access);

  const std::string& path() const { return path_; }
  void execute(const std::string& sql) const;
  /// Returns whether it worked.
  bool attempt(const char* sql) const noexcept;
  /// The one number that a query returns.
  std::int64_t number(std::string_view sql) const;

 private:
  friend class Statement;

  struct Close {
    void operator()(sqlite3* handle) const;
  };

  void check(int code) const;

  std::string path_;
  std::unique_ptr<sqlite3, Close> handle_;
};

/// Users' text reaches SQL only as a bound value.
class Statement {
 public:
  Statement(const Database& database, std::string_view sql);

  /// Starts again, with these values for the first parameters.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    return then(values...);
  }
  /// Values for the next parameters.
  template <class... Values>
  Statement& then(const Values&... values) {
    (bind(values), ...);
    return *this;
  }

  /// Returns whether there is another row.
  bool step();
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

}  // namespace landgrab
