// Voronoi for `landgrab simulate`.

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {
namespace {

Move read_move(const Json& move) {
  if (move.is_null()) return {};
  as_list(move, "a move, [distance, angle],", 2);
  if (move[0].is_null() || move[1].is_null()) return {};
  return {as_real(move[0], "a distance"), as_real(move[1], "an angle")};
}

class VoronoiSimulation final : public Simulation {
 public:
  explicit VoronoiSimulation(const Rules& rules) : state_(rules) {}

  Json step(const Json& line) override {
    if (state_.day() == state_.rules().days) {
      throw InputError("the game ended on day {}, the header's \"days\"", state_.day());
    }
    const Json& lists = as_list(member(line, "moves"), "\"moves\"", seats);
    state_.begin_day();
    PerSeat<Moves> moves;
    for (int seat = 0; seat < seats; ++seat) {
      if (lists[seat].is_null()) continue;
      const auto given = std::ssize(as_list(lists[seat], "a player's moves"));
      const auto units = std::ssize(state_.armies()[seat]);
      if (given != units) {
        throw InputError("seat {} has {} on day {}, but {}", seat, counted(units, "unit"),
                         state_.day(), counted(given, "move"));
      }
      for (const Json& move : lists[seat]) moves[seat].push_back(read_move(move));
    }
    state_.finish_day(moves, day_);
    return result();
  }

 private:
  Json result() const {
    Json moved;
    Json alive;
    for (int seat = 0; seat < seats; ++seat) {
      Json& units = moved[seat] = Json::array();
      for (const Unit& unit : day_.moved[seat]) units.push_back({unit.id, unit.x, unit.y});
      Json& ids = alive[seat] = Json::array();
      for (const Unit& unit : state_.armies()[seat]) ids.push_back(unit.id);
    }
    return {{"day", day_.number},
            {"moved", std::move(moved)},
            {"alive", std::move(alive)},
            {"cells_moved", day_.cells_moved},
            {"cells_end", day_.cells_end},
            {"total", state_.totals()},
            {"map_crc32", checksum(state_.territory().to_bytes(state_.rules().size))}};
  }

  State state_;
  Day day_;
};

}  // namespace

std::unique_ptr<Simulation> Voronoi::simulation(const Json& header) {
  return std::make_unique<VoronoiSimulation>(
      rules_from(Settings(info().options).set_known(header)));
}

}  // namespace landgrab::voronoi
