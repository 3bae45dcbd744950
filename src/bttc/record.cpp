// Back to the Code's part of a replay, written and read. docs/replays.md describes it.

#include "bttc/record.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "bttc/frame.hpp"
#include "bttc/game.hpp"
#include "bttc/position.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

void check_player_count(const State& position, int players) {
  if (position.seats == players) return;
  throw InputError("the position has {} players, not {}", position.seats, players);
}

class RecordedRounds final : public Playback {
 public:
  explicit RecordedRounds(int players) {
    state_.seats = players;
    for (Player& player : state_.players) player.can_go_back = true;
  }

  void apply(const Json& record) override {
    if (turn_ < 0 && record.contains("position")) {
      const int players = state_.seats;
      set_up(record["position"]);
      check_player_count(state_, players);
      return;
    }
    // Each BACK takes a turn, and makes up to `max_rewind` rounds be played again.
    if (++turn_ > last_round(state_.seats) + state_.seats * (max_rewind + 1)) {
      throw InputError("no game has {} turns", turn_);
    }
    before_ = state_;
    read_round(record);
    returned_to_ = state_.round > before_.round ? turn_ : turn_before_round_[state_.round];
    turn_before_round_[state_.round] = turn_;

    std::erase_if(history_.rounds, [&](const State& past) { return past.round >= state_.round; });
    history_.rounds.push_back(state_);
    history_.still_rounds = turn_ == 0 || was_active() ? 0 : history_.still_rounds + 1;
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
    frame.number = turn_ == 0 ? state_.round - 1 : before_.round;
    Json facts{{"next_round", state_.round}};
    for (int seat = 0; seat < state_.seats; ++seat) {
      facts["orders"].push_back(orders_[seat] ? Json(to_text(*orders_[seat])) : Json());
      facts["can_go_back"].push_back(state_.players[seat].can_go_back);
      if (!goes_back(seat)) continue;
      frame.marks.push_back({"back", seat, orders_[seat]->rounds, returned_to_});
    }
    facts["longest_back"] = max_rewind;
    frame.facts = to_line(facts);
    return frame;
  }

  Json position() const override { return history_.to_json(); }

  void set_up(const Json& position) override {
    history_ = History::from_json(position);
    before_ = state_ = history_.rounds.back();
    orders_ = {};
    turn_ = 0;
  }

  std::vector<Score> position_scores() const override {
    std::vector<Score> scores(state_.seats);
    for (int seat = 0; seat < state_.seats; ++seat) scores[seat] = state_.players[seat].score;
    return scores;
  }

 private:
  void read_round(const Json& record) {
    const int latest = turn_ == 0 ? 1 : std::min(state_.round, last_round(state_.seats)) + 1;
    state_.round = as_int(member(record, "next_round"), "the round", 1, latest);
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
  }

  bool was_active() const {
    for (int seat = 0; seat < state_.seats; ++seat) {
      if (goes_back(seat) || state_.players[seat].pawn != before_.players[seat].pawn) return true;
    }
    return false;
  }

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
  History history_;
  /// Element r is the latest turn that led to round r.
  std::array<int, last_round(min_players) + 2> turn_before_round_{};
  /// After a BACK, the turn whose board came back.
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

void Referee::start_from(const Json& position) {
  const History history = History::from_json(position);
  check_player_count(history.rounds.back(), state().seats);
  const bool plays_on = timeline_.plays_on();
  timeline_ = history.timeline();
  timeline_.play_on(plays_on);
  if (!ending().empty()) throw InputError("the position's game is over: {}", ending());
  position_ = std::make_shared<Json>(history.to_json());
}

Json Referee::record() const {
  const State& state = timeline_.state();
  Json orders;
  for (int seat = 0; seat < state.seats; ++seat) {
    orders.push_back(ordered_[seat] ? Json(to_text(orders_[seat])) : Json());
  }
  Json record{{"round", round_},
              {"orders", std::move(orders)},
              {"next_round", state.round},
              {"positions", positions_of(state)},
              {"board", state.board()}};
  if (position_ && turns_ == 0) record["position"] = *position_;
  return record;
}

std::unique_ptr<Playback> BackToTheCode::playback(const Settings& /*options*/, int players) {
  return std::make_unique<RecordedRounds>(players);
}

}  // namespace landgrab::bttc
