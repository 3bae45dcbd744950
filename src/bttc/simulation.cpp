// Back to the Code for `landgrab simulate`.

#include <nlohmann/json.hpp>

#include "bttc/game.hpp"
#include "bttc/record.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

class BttcSimulation final : public Simulation {
 public:
  explicit BttcSimulation(std::span<const Cell> starts) : timeline_(starts) {}

  Json step(const Json& line) override {
    if (timeline_.ending() != Ending::none) {
      throw InputError("the game has ended: {}", name_of(timeline_.ending()));
    }
    const State& state = timeline_.state();
    const Json& orders = as_list(member(line, "orders"), "\"orders\"", state.seats);
    for (int seat = 0; seat < state.seats; ++seat) {
      std::string_view text;
      if (!orders[seat].is_null()) text = as_text(orders[seat], "an order");
      if (!state.players[seat].alive) continue;
      const auto order = take_order(text);
      if (!order || timeline_.submit(seat, *order)) timeline_.eliminate(seat);
    }
    timeline_.finish_round();

    Json scores;
    for (int seat = 0; seat < state.seats; ++seat) scores.push_back(state.players[seat].score);
    const std::string_view ending = name_of(timeline_.ending());
    return {{"next_round", state.round},
            {"positions", positions_of(state)},
            {"scores", std::move(scores)},
            {"board_crc32", checksum(state.board())},
            {"end", ending.empty() ? Json() : Json(ending)}};
  }

 private:
  Timeline timeline_;
};

}  // namespace

std::unique_ptr<Simulation> BackToTheCode::simulation(const Json& header) {
  std::vector<Cell> starts;
  for (const Json& cell : as_list(member(header, "start"), "\"start\"")) {
    starts.push_back(cell_from(cell));
  }
  if (starts.size() < min_players || starts.size() > max_seats) {
    throw InputError("\"start\" must hold {} to {} cells, not {}", min_players, max_seats,
                     starts.size());
  }
  return std::make_unique<BttcSimulation>(starts);
}

}  // namespace landgrab::bttc
