#pragma once

#include <sqlite3.h>

#include <map>
#include <string>

namespace landgrab {

/// "land", in the application_id of each of our databases.
inline constexpr int landgrab_application_id = 0x6c616e64;

/// The rows of a query with two columns, or none if the file cannot be read as such a database. It
/// goes through SQLite, since closing a plain descriptor would drop this process's locks on the
/// file.
inline std::map<std::string, std::string> query_pairs(const std::string& database,
                                                      const char* sql) {
  std::map<std::string, std::string> pairs;
  const auto add_row = [](void* map, int /*columns*/, char** row, char** /*names*/) {
    if (row[0] != nullptr && row[1] != nullptr) {
      static_cast<decltype(pairs)*>(map)->emplace(row[0], row[1]);
    }
    return 0;
  };
  sqlite3* connection = nullptr;
  // A connection that may write also removes the log files that reading makes.
  sqlite3_open_v2(database.c_str(), &connection, SQLITE_OPEN_READWRITE, nullptr);
  sqlite3_busy_timeout(connection, 10'000);
  if (sqlite3_exec(connection, sql, add_row, &pairs, nullptr) != SQLITE_OK) pairs.clear();
  sqlite3_close(connection);
  return pairs;
}

}  // namespace landgrab
