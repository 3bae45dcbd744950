// Voronoi's part of a replay, written and read. docs/replays.md describes it.

#include "voronoi/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "voronoi/frame.hpp"
#include "voronoi/game.hpp"
#include "voronoi/position.hpp"

namespace landgrab::voronoi {
namespace {

/// The units of `army` that are new or have moved since `before`. Walls of standing units, which
/// fill long games, then cost nothing.
Json changed_units(const Army& army, const Army& before) {
  Json changed = Json::array();
  auto old = before.begin();
  for (const Unit& unit : army) {
    while (old != before.end() && old->id < unit.id) ++old;
    if (old == before.end() || *old != unit) changed.push_back({unit.id, unit.x, unit.y});
  }
  return changed;
}

class RecordedDays final : public Playback {
 public:
  explicit RecordedDays(const Rules& rules) : rules_(State(rules).rules()) {}

  // A day without losses costs time in proportion to the units that moved, not to all units.
  void apply(const Json& record) override {
    const int day = as_int(member(record, "day"), "the day", 0, rules_.days);
    if (records_++ > 0 && day != day_.number + 1) {
      throw InputError("day {} follows day {}", day, day_.number);
    }
    if (!day_.losses.empty()) day_.moved = day_.survivors();
    day_.number = day;
    has_first_units_ = has_first_units(record);
    const Json& changed = as_list(member(record, "changed"), "\"changed\"", seats);
    for (int seat = 0; seat < seats; ++seat) move_units(seat, changed[seat]);
    read_losses(as_list(member(record, "losses"), "\"losses\""));
  }

  std::vector<std::string> events() const override {
    std::vector<std::string> events;
    for (const Loss& loss : day_.losses) {
      const Unit& unit = *std::ranges::lower_bound(day_.moved[loss.seat], loss.id, {}, &Unit::id);
      std::string cause(cause_names[static_cast<std::size_t>(loss.cause)]);
      std::ranges::replace(cause, '_', ' ');
      events.push_back(fmt::format("seat {} lost unit {} at ({:.2f}, {:.2f}): {}", loss.seat,
                                   loss.id, unit.x, unit.y, cause));
    }
    return events;
  }

  Frame frame() const override { return frame_of(rules_, armies_before(), day_); }
  Json position() const override {
    Json position = position_of(day_.number, day_.survivors());
    if (has_first_units_) position["first_units"] = true;
    return position;
  }

  void set_up(const Json& position) override {
    // The frame then shows which units would be lost if nothing moved.
    state_from(rules_, position).finish_day({}, day_);
    has_first_units_ = has_first_units(position);
  }

 private:
  void move_units(int seat, const Json& listed) {
    Army units;
    for (const Json& unit : as_list(listed, "a player's units")) {
      units.push_back(unit_from(unit, rules_.size));
    }
    sort_by_id(units, seat);
    Army& army = day_.moved[seat];
    const auto old_size = std::ssize(army);
    moved_from_[seat].clear();
    new_units_[seat].clear();
    auto old = army.begin();
    for (const Unit& unit : units) {
      if (old != army.end() && old->id < unit.id) {
        old = std::ranges::lower_bound(old, army.end(), unit.id, {}, &Unit::id);
      }
      if (old != army.end() && old->id == unit.id) {
        moved_from_[seat].push_back(std::exchange(*old++, unit));
      } else {
        new_units_[seat].push_back(unit);
      }
    }
    if (new_units_[seat].empty()) return;
    army.insert(army.end(), new_units_[seat].begin(), new_units_[seat].end());
    std::ranges::inplace_merge(army, army.begin() + old_size, {}, &Unit::id);
  }

  void read_losses(const Json& listed) {
    std::vector<Loss>& losses = day_.losses;
    losses.clear();
    for (const Json& entry : listed) {
      losses.push_back({as_int(member(entry, "seat"), "a seat", 0, seats - 1),
                        as_int(member(entry, "id"), "a unit's id", 1, max_units),
                        cause_named(as_text(member(entry, "cause"), "a cause"))});
    }
    const auto key = [](const Loss& loss) { return std::pair(loss.seat, loss.id); };
    std::ranges::sort(losses, {}, key);
    for (const Loss* previous = nullptr; const Loss& loss : losses) {
      if ((previous != nullptr && key(*previous) == key(loss)) ||
          !std::ranges::binary_search(day_.moved[loss.seat], loss.id, {}, &Unit::id)) {
        throw InputError("seat {} has no unit {} to lose", loss.seat, loss.id);
      }
      previous = &loss;
    }
  }

  /// The armies at the end of the day before. The opening record shows no movement.
  Armies armies_before() const {
    Armies armies = day_.moved;
    for (int seat = 0; records_ > 1 && seat < seats; ++seat) {
      for (const Unit& unit : moved_from_[seat]) {
        *std::ranges::lower_bound(armies[seat], unit.id, {}, &Unit::id) = unit;
      }
      std::erase_if(armies[seat], [&](const Unit& unit) {
        return std::ranges::binary_search(new_units_[seat], unit.id, {}, &Unit::id);
      });
    }
    return armies;
  }

  Rules rules_;
  bool has_first_units_ = false;
  int records_ = 0;
  Day day_;
  /// What the last record changed: where the units that moved had stood, and the units it added.
  Armies moved_from_;
  Armies new_units_;
};

}  // namespace

Unit unit_from(const Json& entry, int size) {
  as_list(entry, "a unit, [id, x, y],", 3);
  const Unit unit{as_int(entry[0], "a unit's id", 1, max_units), as_real(entry[1], "x"),
                  as_real(entry[2], "y")};
  check_on_board(unit, size);
  return unit;
}

void sort_by_id(Army& army, int seat) {
  if (!std::ranges::is_sorted(army, {}, &Unit::id)) std::ranges::sort(army, {}, &Unit::id);
  if (const auto twin = std::ranges::adjacent_find(army, {}, &Unit::id); twin != army.end()) {
    throw InputError("seat {} has two units with the id {}", seat, twin->id);
  }
}

Json Referee::record() const {
  Json changed;
  for (int seat = 0; seat < seats; ++seat) {
    changed.push_back(changed_units(today_.moved[seat], day_before_.moved[seat]));
  }
  Json losses = Json::array();
  for (const Loss& loss : today_.losses) {
    losses.push_back({{"seat", loss.seat},
                      {"id", loss.id},
                      {"cause", cause_names[static_cast<std::size_t>(loss.cause)]}});
  }
  Json record{{"day", today_.number},
              {"changed", std::move(changed)},
              {"losses", std::move(losses)},
              {"cells_moved", today_.cells_moved},
              {"cells_end", today_.cells_end}};
  // Any other units on day 0 make the spawns skip their ids.
  if (today_.number == 0 && !today_.moved[0].empty() && state_.rules().skipped_ids == 0) {
    record["first_units"] = true;
  }
  return record;
}

std::unique_ptr<Playback> Voronoi::playback(const Settings& options, int /*players*/) {
  return std::make_unique<RecordedDays>(rules_from(options));
}

}  // namespace landgrab::voronoi
