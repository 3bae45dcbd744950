// Back to the Code for `landgrab simulate`.

#include <nlohmann/json.hpp>

#include "bttc/game.hpp"
#include "bttc/record.hpp"
#include "core/error.hpp"
#include "core/simulated_turn.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

class BttcSimulation final : public Simulation {
 public:
  BttcSimulation(const Settings& options, int players)
      : referee_(options, players, 0), turn_{&referee_, options, players} {}

  Json step(const Json& line) override {
    if (!turn_.ending.empty()) throw InputError("the game has ended: {}", turn_.ending);
    const State& state = referee_.state();
    const Json& orders = as_list(member(line, "orders"), "\"orders\"", state.seats);
    referee_.begin_turn();
    for (int seat = 0; seat < state.seats; ++seat) turn_.seats[seat] = submit(seat, orders[seat]);
    referee_.end_turn();
    turn_.ending = referee_.ending();

    Json scores;
    for (int seat = 0; seat < state.seats; ++seat) scores.push_back(state.players[seat].score);
    return {{"next_round", state.round},
            {"positions", positions_of(state)},
            {"scores", std::move(scores)},
            {"board_crc32", checksum(state.board())},
            {"end", turn_.ending.empty() ? Json() : Json(turn_.ending)}};
  }

  const SimulatedTurn* last_turn() const override { return &turn_; }

 private:
  SimulatedTurn::Seat submit(int seat, const Json& answer) {
    const std::string_view line =
        answer.is_null() ? std::string_view() : as_text(answer, "an order");
    if (!referee_.awaits(seat)) return {};
    SimulatedTurn::Seat outcome{true, answer.is_null()};
    std::string_view rest = line;
    if (const auto order = take_order(rest)) {
      outcome.foul = referee_.submit(seat, *order, {});
      outcome.message = rest;
    } else if (!outcome.timed_out) {
      outcome.foul = fmt::format("answered {}: expected 'x y' or 'BACK n'", quote(line));
    }
    if (outcome.timed_out || outcome.foul) referee_.retire(seat);
    return outcome;
  }

  Referee referee_;
  SimulatedTurn turn_;
};

}  // namespace

std::unique_ptr<Simulation> BackToTheCode::simulation(const Json& header) {
  Json cells;
  for (const Json& listed : as_list(member(header, "start"), "\"start\"")) {
    const Cell cell = cell_from(listed);
    cells.push_back({cell.x, cell.y});
  }
  if (cells.size() < min_players || cells.size() > max_seats) {
    throw InputError("\"start\" must hold {} to {} cells, not {}", min_players, max_seats,
                     cells.size());
  }
  return std::make_unique<BttcSimulation>(
      Settings(info().options).set("start-cells", to_line(cells)), static_cast<int>(cells.size()));
}

}  // namespace landgrab::bttc
