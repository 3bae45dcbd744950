#include "voronoi/day_log.hpp"

#include <algorithm>

namespace landgrab::voronoi {
namespace {

Army units_that_differ(const Army& army, const Army& before) {
  Army changed;
  auto old = before.begin();
  for (const Unit& unit : army) {
    while (old != before.end() && old->id < unit.id) ++old;
    if (old == before.end() || *old != unit) changed.push_back(unit);
  }
  changed.shrink_to_fit();
  return changed;
}

/// Turns `day` into the day after it.
void advance_day(Day& day, const Day& changes) {
  Armies armies = day.losses.empty() ? std::move(day.moved) : day.survivors();
  for (int seat = 0; seat < seats; ++seat) {
    Army& army = armies[seat];
    for (const Unit& unit : changes.moved[seat]) {
      const auto place = std::ranges::lower_bound(army, unit.id, {}, &Unit::id);
      if (place != army.end() && place->id == unit.id) {
        *place = unit;
      } else {
        army.insert(place, unit);
      }
    }
  }
  day = {changes.number, std::move(armies), changes.losses, changes.cells_moved, changes.cells_end};
}

}  // namespace

void DayLog::add(const Day& day) {
  while (std::ssize(entries_) < day.number - 1) {
    entries_.push_back({{static_cast<int>(entries_.size()) + 1}, true});
    survivors_ = {};
  }
  Day changes{day.number, {}, day.losses, day.cells_moved, day.cells_end};
  std::size_t units = 0;
  for (int seat = 0; seat < seats; ++seat) {
    changes.moved[seat] = units_that_differ(day.moved[seat], survivors_[seat]);
    changes_since_complete_ += changes.moved[seat].size() + 1;
    units += day.moved[seat].size();
  }
  survivors_ = day.survivors();
  // A complete entry now and then keeps the cost of reading a day in proportion to its units.
  if (entries_.empty() || changes_since_complete_ > 4 * units) {
    changes_since_complete_ = 0;
    entries_.push_back({day, true});
  } else {
    entries_.push_back({std::move(changes), false});
  }
}

void DayLog::read(std::int64_t first, std::int64_t last,
                  const std::function<bool(const Day&)>& visit) const {
  first = std::max<std::int64_t>(first, 1);
  last = std::min<std::int64_t>(last, std::ssize(entries_));
  if (first > last) return;
  std::int64_t index = first - 1;
  while (!entries_[index].is_complete) --index;
  for (Day day; index < last; ++index) {
    const Entry& entry = entries_[index];
    if (entry.is_complete) {
      day = entry.day;
    } else {
      advance_day(day, entry.day);
    }
    if (day.number >= first && !visit(day)) return;
  }
}

}  // namespace landgrab::voronoi
