// Back to the Code's part of a replay, written and read. docs/replays.md describes it.

#include "bttc/record.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bttc/game.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

class RecordedRounds final : public Playback {
 public:
  explicit RecordedRounds(int players) { state_.seats = players; }

  void apply(const Json& record) override {
    const State before = state_;
    state_.round =
        as_int(member(record, "next_round"), "the round", 1, last_round(state_.seats) + 1);
    state_.set_board(as_text(member(record, "board"), "the board"));
    const Json& positions = as_list(member(record, "positions"), "\"positions\"", state_.seats);
    const Json& orders = as_list(member(record, "orders"), "\"orders\"", state_.seats);
    events_.clear();
    for (int seat = 0; seat < state_.seats; ++seat) {
      Player& player = state_.players[seat];
      player.alive = !positions[seat].is_null();
      if (player.alive) player.pawn = cell_from(positions[seat]);
      if (!orders[seat].is_null())
        note_order(seat, as_text(orders[seat], "an order"), before.round);
      const int gain = player.score - before.players[seat].score;
      if (gain > 1) {
        events_.push_back(fmt::format("seat {} surrounded {}", seat, counted(gain - 1, "cell")));
      }
    }
  }

  Snapshot snapshot() const override { return snapshot_of(state_); }
  std::vector<std::string> events() const override { return events_; }

 private:
  void note_order(int seat, const std::string& text, int round) {
    std::string_view rest = text;
    const auto order = take_order(rest);
    if (!order) throw InputError("{} is not an order", quote(text));
    if (!order->goes_back) return;
    events_.push_back(fmt::format("seat {} went BACK {} in round {}, and round {} is next", seat,
                                  order->rounds, round, state_.round));
  }

  State state_;
  std::vector<std::string> events_;
};

}  // namespace

Cell cell_from(const Json& pair) {
  as_list(pair, "a cell, [x, y],", 2);
  return {as_int(pair[0], "x", 0, width - 1), as_int(pair[1], "y", 0, height - 1)};
}

Json positions_of(const State& state) {
  Json positions;
  for (int seat = 0; seat < state.seats; ++seat) {
    const Player& player = state.players[seat];
    positions.push_back(player.alive ? Json{player.pawn.x, player.pawn.y} : Json());
  }
  return positions;
}

Json Referee::record() const {
  const State& state = timeline_.state();
  Json orders;
  for (int seat = 0; seat < state.seats; ++seat) {
    orders.push_back(orders_[seat] ? Json(to_text(*orders_[seat])) : Json());
  }
  return {{"round", round_},
          {"orders", std::move(orders)},
          {"next_round", state.round},
          {"positions", positions_of(state)},
          {"board", state.board()}};
}

std::unique_ptr<Playback> BackToTheCode::playback(const Settings& /*options*/, int players) {
  return std::make_unique<RecordedRounds>(players);
}

}  // namespace landgrab::bttc
