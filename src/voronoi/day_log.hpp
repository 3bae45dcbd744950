#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "voronoi/state.hpp"

namespace landgrab::voronoi {

/// Every finished day of a game, stored as the changes from the day before. Its size grows with the
/// number of moves, and a unit that stands still costs nothing.
class DayLog {
 public:
  /// Days are added in order. Any that are skipped count as empty.
  void add(const Day& day);
  /// Visits the days from `first` to `last` in order, until `visit` returns false.
  void read(std::int64_t first, std::int64_t last,
            const std::function<bool(const Day&)>& visit) const;

 private:
  struct Entry {
    /// Its `moved` has only the units that are new or have moved, unless the entry is complete.
    Day day;
    bool is_complete = false;
  };

  std::vector<Entry> entries_;
  Armies survivors_;
  std::size_t changes_since_complete_ = 0;
};

}  // namespace landgrab::voronoi
