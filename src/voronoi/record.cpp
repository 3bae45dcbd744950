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

  void apply(const Json& record) override {
    before_ = day_.survivors();
    day_ = {as_int(member(record, "day"), "the day", 0, rules_.days), before_};
    const Json& changed = as_list(member(record, "changed"), "\"changed\"", seats);
    for (int seat = 0; seat < seats; ++seat) {
      for (const Json& unit : as_list(changed[seat], "a player's units")) {
        place(day_.moved[seat], unit_from(unit, rules_.size));
      }
    }
    if (!std::exchange(opened_, true)) before_ = day_.moved;
    for (const Json& loss : as_list(member(record, "losses"), "\"losses\"")) add_loss(loss);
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

  Frame frame() const override { return frame_of(rules_, before_, day_); }
  Json position() const override { return position_of(day_.number, day_.survivors()); }

  void set_up(const Json& position) override {
    State state = state_from(rules_, position);
    before_ = state.armies();
    state.finish_day({}, day_);
  }

 private:
  static void place(Army& army, const Unit& unit) {
    const auto found = std::ranges::lower_bound(army, unit.id, {}, &Unit::id);
    if (found != army.end() && found->id == unit.id) {
      *found = unit;
    } else {
      army.insert(found, unit);
    }
  }

  void add_loss(const Json& entry) {
    const Loss loss{as_int(member(entry, "seat"), "a seat", 0, seats - 1),
                    as_int(member(entry, "id"), "a unit's id", 1, max_units),
                    cause_named(as_text(member(entry, "cause"), "a cause"))};
    const auto key = [](const Loss& of) { return std::pair(of.seat, of.id); };
    const auto next = std::ranges::lower_bound(day_.losses, key(loss), {}, key);
    if (!std::ranges::binary_search(day_.moved[loss.seat], loss.id, {}, &Unit::id) ||
        (next != day_.losses.end() && key(*next) == key(loss))) {
      throw InputError("seat {} has no unit {} to lose", loss.seat, loss.id);
    }
    day_.losses.insert(next, loss);
  }

  Rules rules_;
  bool opened_ = false;
  Armies before_;
  Day day_;
};

}  // namespace

Unit unit_from(const Json& entry, int size) {
  as_list(entry, "a unit, [id, x, y],", 3);
  const Unit unit{as_int(entry[0], "a unit's id", 1, max_units), as_real(entry[1], "x"),
                  as_real(entry[2], "y")};
  check_on_board(unit, size);
  return unit;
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
  return {{"day", today_.number},
          {"changed", std::move(changed)},
          {"losses", std::move(losses)},
          {"cells_moved", today_.cells_moved},
          {"cells_end", today_.cells_end}};
}

std::unique_ptr<Playback> Voronoi::playback(const Settings& options, int /*players*/) {
  return std::make_unique<RecordedDays>(rules_from(options));
}

}  // namespace landgrab::voronoi
