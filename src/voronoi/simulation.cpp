// Voronoi for `landgrab simulate`.

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/simulated_turn.hpp"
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
  explicit VoronoiSimulation(const Settings& options)
      : referee_(options, seats, 0), turn_{&referee_, options, seats} {}

  Json step(const Json& line) override {
    if (!turn_.ending.empty()) {
      throw InputError("the game ended on day {}, the header's \"days\"", referee_.state().day());
    }
    const Json& lists = as_list(member(line, "moves"), "\"moves\"", seats);
    referee_.begin_turn();
    for (int seat = 0; seat < seats; ++seat) {
      turn_.seats[seat].asked = referee_.awaits(seat);
      if (!lists[seat].is_null()) referee_.submit(seat, read_moves(seat, lists[seat]), {});
    }
    referee_.end_turn();
    turn_.ending = referee_.ending();
    return result();
  }

  const SimulatedTurn* last_turn() const override { return &turn_; }

 private:
  Moves read_moves(int seat, const Json& list) const {
    const State& state = referee_.state();
    const auto given = std::ssize(as_list(list, "a player's moves"));
    const auto units = std::ssize(state.armies()[seat]);
    if (given != units) {
      throw InputError("seat {} has {} on day {}, but {}", seat, counted(units, "unit"),
                       state.day(), counted(given, "move"));
    }
    Moves moves;
    for (const Json& move : list) moves.push_back(read_move(move));
    return moves;
  }

  Json result() const {
    const State& state = referee_.state();
    const Day& day = referee_.view(0).yesterday;
    Json moved;
    Json alive;
    for (int seat = 0; seat < seats; ++seat) {
      Json& units = moved[seat] = Json::array();
      for (const Unit& unit : day.moved[seat]) units.push_back({unit.id, unit.x, unit.y});
      Json& ids = alive[seat] = Json::array();
      for (const Unit& unit : state.armies()[seat]) ids.push_back(unit.id);
    }
    return {{"day", day.number},
            {"moved", std::move(moved)},
            {"alive", std::move(alive)},
            {"cells_moved", day.cells_moved},
            {"cells_end", day.cells_end},
            {"total", state.totals()},
            {"map_crc32", checksum(state.territory().to_bytes(state.rules().size))}};
  }

  Referee referee_;
  SimulatedTurn turn_;
};

}  // namespace

std::unique_ptr<Simulation> Voronoi::simulation(const Json& header) {
  // Every move is given, so none is drawn at random.
  return std::make_unique<VoronoiSimulation>(
      Settings(info().options).set_known(header).set("random-opening", "0"));
}

}  // namespace landgrab::voronoi
