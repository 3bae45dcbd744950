#include "voronoi/position.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include <utility>

#include "core/error.hpp"
#include "voronoi/record.hpp"

namespace landgrab::voronoi {

State state_from(Rules rules, int day, Armies armies, const PerSeat<Score>& totals) {
  if (day > rules.days) {
    throw InputError("the position is on day {}, but the game has {}: raise days", day, rules.days);
  }
  for (int seat = 0; seat < seats; ++seat) sort_by_id(armies[seat], seat);
  skip_used_ids(rules, day, armies);
  return {rules, day, armies, totals};
}

bool has_first_units(const Json& object) { return object.value("first_units", Json()) == true; }

State state_with_first_units(const Rules& rules, int day, const Armies& armies) {
  const auto is_first = [](const Army& army) { return army.size() == 1 && army[0].id == 1; };
  if (day != 0 || !std::ranges::all_of(armies, is_first)) {
    throw InputError("\"first_units\" needs day 0, and one unit with the id 1 for each player");
  }
  return {rules, 0, armies};
}

State state_from(Rules rules, const Json& position) {
  const int day = as_int(member(position, "day"), "\"day\"", 0, max_days);
  Armies armies;
  const Json& units = as_list(member(position, "units"), "\"units\"", seats);
  for (int seat = 0; seat < seats; ++seat) {
    for (const Json& unit : as_list(units[seat], "a player's units")) {
      armies[seat].push_back(unit_from(unit, rules.size));
    }
  }
  if (has_first_units(position)) return state_with_first_units(rules, day, armies);
  PerSeat<Score> totals{};
  if (position.contains("scores")) {
    const Json& scores = as_list(position["scores"], "\"scores\"", seats);
    for (int seat = 0; seat < seats; ++seat) {
      totals[seat] = as_int(scores[seat], "a score on that day", 0, day * max_size * max_size);
    }
  }
  return state_from(rules, day, std::move(armies), totals);
}

Json position_of(int day, const Armies& armies) {
  Json units;
  for (const Army& army : armies) {
    Json& listed = units.emplace_back(Json::array());
    for (const Unit& unit : army) listed.push_back({unit.id, unit.x, unit.y});
  }
  return {{"day", day}, {"units", std::move(units)}};
}

}  // namespace landgrab::voronoi
