// Voronoi's part of a replay, written and read. docs/replays.md describes it.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "voronoi/game.hpp"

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
    day_ = as_int(member(record, "day"), "the day", 0, rules_.days);
    const Json& changed = as_list(member(record, "changed"), "\"changed\"", seats);
    for (int seat = 0; seat < seats; ++seat) {
      for (const Json& unit : as_list(changed[seat], "a player's units")) place(seat, unit);
    }
    events_.clear();
    for (const Json& loss : as_list(member(record, "losses"), "\"losses\"")) remove(loss);
  }

  Snapshot snapshot() const override {
    Armies armies;
    for (int seat = 0; seat < seats; ++seat) {
      for (const auto& [id, unit] : units_[seat]) armies[seat].push_back(unit);
    }
    return snapshot_of(State(rules_, day_, armies));
  }

  std::vector<std::string> events() const override { return events_; }

 private:
  void place(int seat, const Json& entry) {
    as_list(entry, "a unit", 3);
    const Unit unit{as_int(entry[0], "a unit's id", 1, max_units), as_real(entry[1], "x"),
                    as_real(entry[2], "y")};
    check_on_board(unit, rules_.size);
    units_[seat][unit.id] = unit;
  }

  void remove(const Json& loss) {
    const int seat = as_int(member(loss, "seat"), "a seat", 0, seats - 1);
    const int id = as_int(member(loss, "id"), "a unit's id", 1, max_units);
    std::string cause = as_text(member(loss, "cause"), "a cause");
    cause_named(cause);
    const auto lost = units_[seat].extract(id);
    if (!lost) throw InputError("seat {} has no unit {} to lose", seat, id);
    std::ranges::replace(cause, '_', ' ');
    events_.push_back(fmt::format("seat {} lost unit {} at ({:.2f}, {:.2f}): {}", seat, id,
                                  lost.mapped().x, lost.mapped().y, cause));
  }

  Rules rules_;
  int day_ = 0;
  PerSeat<std::map<int, Unit>> units_;
  std::vector<std::string> events_;
};

}  // namespace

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
