// Back to the Code's part of a replay, written and read. docs/replays.md describes it.

#include "bttc/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "bttc/frame.hpp"
#include "bttc/game.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

[[noreturn]] void refuse_positions() {
  throw InputError("Back to the Code has no position files, since a BACK needs the rounds before");
}

class RecordedRounds final : public Playback {
 public:
  explicit RecordedRounds(int players) {
    state_.seats = players;
    for (Player& player : state_.players) player.can_go_back = true;
  }

  void apply(const Json& record) override {
    before_ = state_;
    state_.round = as_int(member(record, "next_round"), "the round", 1,
                          std::min(last_round(state_.seats), static_cast<int>(turns_.size())) + 1);
    state_.set_board(as_text(member(record, "board"), "the board"));
    const Json& positions = as_list(member(record, "positions"), "\"positions\"", state_.seats);
    const Json& orders = as_list(member(record, "orders"), "\"orders\"", state_.seats);
    for (int seat = 0; seat < state_.seats; ++seat) {
      Player& player = state_.players[seat];
      player.alive = !positions[seat].is_null();
      if (player.alive) player.pawn = cell_from(positions[seat]);
      orders_[seat] = order_from(orders[seat]);
      if (goes_back(seat)) player.can_go_back = false;
    }
    ++turn_;
    turns_.resize(state_.round, turn_);
    returned_to_ = std::exchange(turns_.back(), turn_);
  }

  std::vector<std::string> events() const override {
    std::vector<std::string> events;
    for (const Frame::Mark& mark : frame().marks) {
      events.push_back(
          mark.kind == "fill"
              ? fmt::format("seat {} surrounded {}", mark.seat, counted(mark.amount, "cell"))
              : fmt::format("seat {} went BACK {} in round {}, and round {} is next", mark.seat,
                            mark.amount, before_.round, state_.round));
    }
    return events;
  }

  Frame frame() const override {
    Frame frame = frame_of(before_, state_);
    frame.number = turn_ == 0 ? 0 : before_.round;
    Json facts{{"next_round", state_.round}};
    for (int seat = 0; seat < state_.seats; ++seat) {
      facts["orders"].push_back(orders_[seat] ? Json(to_text(*orders_[seat])) : Json());
      facts["can_go_back"].push_back(state_.players[seat].can_go_back);
      if (goes_back(seat))
        frame.marks.push_back({"back", seat, orders_[seat]->rounds, returned_to_});
    }
    facts["longest_back"] = max_rewind;
    frame.facts = to_line(facts);
    return frame;
  }

  Json position() const override { refuse_positions(); }
  void set_up(const Json& /*position*/) override { refuse_positions(); }

 private:
  static std::optional<Order> order_from(const Json& entry) {
    if (entry.is_null()) return std::nullopt;
    const std::string& text = as_text(entry, "an order");
    std::string_view rest = text;
    const auto order = take_order(rest);
    if (!order) throw InputError("{} is not an order", quote(text));
    return order;
  }

  bool goes_back(int seat) const { return orders_[seat] && orders_[seat]->goes_back; }

  State before_;
  State state_;
  PerSeat<std::optional<Order>> orders_;
  int turn_ = -1;
  /// Element r - 1 is the turn that led to round r of the present timeline.
  std::vector<int> turns_;
  int returned_to_ = 0;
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

void Referee::start_from(const Json& /*position*/) { refuse_positions(); }

Json Referee::record() const {
  const State& state = timeline_.state();
  Json orders;
  for (int seat = 0; seat < state.seats; ++seat) {
    orders.push_back(ordered_[seat] ? Json(to_text(orders_[seat])) : Json());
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
