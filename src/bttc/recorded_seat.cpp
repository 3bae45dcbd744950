// Rebuilds what one seat of a recorded game of Back to the Code was sent.

#include "core/recorded_seat.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <vector>

#include "bttc/position.hpp"
#include "bttc/protocol.hpp"
#include "bttc/record.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab::bttc {
namespace {

Timeline opening_timeline(const Json& record, int players) {
  if (record.contains("position")) return History::from_json(record["position"]).timeline();
  std::vector<Cell> starts;
  for (const Json& cell : as_list(member(record, "positions"), "\"positions\"", players)) {
    starts.push_back(cell_from(cell));
  }
  return Timeline(starts);
}

class RecordedBttcSeat final : public RecordedSeat {
 public:
  RecordedBttcSeat(const Settings& options, int players, int seat, const Json& header)
      : seat_(seat),
        protocol_(options, players, seat),
        timeline_(opening_timeline(member(header, "state"), players)) {}

  std::string greeting() const override { return protocol_.greeting(); }
  std::string usual_greeting_answer(bool /*is_class_player*/) const override { return ""; }
  void read_greeting_answer(std::string_view /*line*/) override {}

  // Seats are asked in order, so a seat sees an earlier seat's BACK or failure in the same round.
  void begin_turn(const Json& record) override {
    if (timeline_.ending() != Ending::none) throw InputError("a turn follows the end of the game");
    const int players = timeline_.state().seats;
    const Json& orders = as_list(member(record, "orders"), "\"orders\"", players);
    for (int seat = 0; seat < players; ++seat) {
      if (seat == seat_) view_ = view_of(timeline_.state(), seat);
      if (!timeline_.state().players[seat].alive) continue;
      std::string_view text;
      if (!orders[seat].is_null()) text = as_text(orders[seat], "an order");
      const std::optional<Order> order = take_order(text);
      if (seat == seat_) recorded_ = order;
      if (!order || timeline_.submit(seat, *order)) timeline_.eliminate(seat);
    }
    timeline_.finish_round();
    if (timeline_.state().board() != as_text(member(record, "board"), "the board")) {
      throw InputError("the board of round {} does not follow from its orders", view_.state.round);
    }
  }

  std::string turn_text(std::optional<Duration> /*time_left*/) const override {
    std::string text;
    RefereeSide::write_turn(view_, text);
    return text;
  }

  void charge(Duration /*spent*/) override {}

  Response read_answer(std::string_view line) override {
    Response response;
    Order order;
    Notes notes;
    RefereeSide::read_answer(line, view_, order, notes, response.reply);
    if (recorded_ && order != *recorded_) {
      response.difference = fmt::format("it answers {}, and answered {} in the record",
                                        quote(to_text(order)), quote(to_text(*recorded_)));
    }
    return response;
  }

 private:
  int seat_;
  RefereeSide protocol_;
  Timeline timeline_;
  View view_;
  std::optional<Order> recorded_;
};

}  // namespace

std::unique_ptr<RecordedSeat> BackToTheCode::recorded_seat(const Settings& options, int players,
                                                           int seat, const Json& header) {
  return std::make_unique<RecordedBttcSeat>(options, players, seat, header);
}

}  // namespace landgrab::bttc
