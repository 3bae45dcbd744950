// Rebuilds what one seat of a recorded game of Voronoi was sent.

#include "core/recorded_seat.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>

#include "core/error.hpp"
#include "voronoi/position.hpp"
#include "voronoi/protocol.hpp"
#include "voronoi/record.hpp"

namespace landgrab::voronoi {
namespace {

State opening_state(const Rules& rules, const Json& header) {
  const Json& record = member(header, "state");
  const Json& units = as_list(member(record, "changed"), "\"changed\"", seats);
  const Json& scores = as_list(member(header, "scores"), "\"scores\"", seats);
  Armies armies;
  PerSeat<Score> totals{};
  for (int seat = 0; seat < seats; ++seat) {
    for (const Json& unit : as_list(units[seat], "a player's units")) {
      armies[seat].push_back(unit_from(unit, rules.size));
    }
    totals[seat] = as_int(scores[seat], "a score", 0, INT_MAX);
  }
  if (has_first_units(record)) return state_with_first_units(rules, 0, armies);
  return state_from(rules, as_int(member(record, "day"), "the day", 0, rules.days), armies, totals);
}

class RecordedVoronoiSeat final : public RecordedSeat {
 public:
  RecordedVoronoiSeat(const Settings& options, int seat, const Json& header)
      : seat_(seat),
        protocol_(options, seats, seat),
        state_(opening_state(rules_from(options), header)),
        last_random_day_(options.integer("random-opening")),
        time_left_(time_bank(options)) {
    if (state_.day() == 0) return;
    const PerSeat<int>& cells = state_.territory().cells;
    yesterday_ = {state_.day(), state_.armies(), {}, cells, cells};
    log_.add(yesterday_);
  }

  std::string greeting() const override { return protocol_.greeting(); }

  std::string usual_greeting_answer(bool is_class_player) const override {
    return is_class_player ? "ready map" : "ready map yesterday history";
  }

  void read_greeting_answer(std::string_view line) override {
    protocol_.read_greeting_answer(line);
  }

  void begin_turn(const Json& record) override {
    if (moved_) finish_day();
    as_int(member(record, "day"), "the day", state_.day() + 1,
           std::min(state_.day() + 1, state_.rules().days));
    state_.begin_day();
    Armies& moved = moved_.emplace(state_.armies());
    const Json& changed = as_list(member(record, "changed"), "\"changed\"", seats);
    for (int seat = 0; seat < seats; ++seat) {
      for (const Json& entry : as_list(changed[seat], "a player's units")) {
        const Unit unit = unit_from(entry, state_.rules().size);
        const auto place = std::ranges::lower_bound(moved[seat], unit.id, {}, &Unit::id);
        if (place == moved[seat].end() || place->id != unit.id) {
          throw InputError("seat {} has no unit {} on day {}", seat, unit.id, state_.day());
        }
        *place = unit;
      }
    }
  }

  std::string turn_text(std::optional<Duration> time_left) const override {
    std::string text;
    protocol_.write_turn(view(time_left.value_or(time_left_)), text);
    return text;
  }

  void charge(Duration spent) override { time_left_ = std::max(time_left_ - spent, Duration(0)); }

  Response read_answer(std::string_view line) override {
    Response response;
    Moves moves;
    Notes notes;
    protocol_.read_answer(line, view(time_left_), moves, notes, response.reply);
    // In a random opening, the record holds moves that were drawn, and not the bot's.
    if (!response.reply.empty() || state_.day() <= last_random_day_) return response;
    const Army& recorded = moved_.value()[seat_];
    for (std::size_t index = 0; index < moves.size(); ++index) {
      Unit unit = state_.armies()[seat_][index];
      apply_move(unit, moves[index], state_.rules().size);
      if (unit == recorded[index]) continue;
      response.difference =
          fmt::format("unit {} goes to ({}, {}), and went to ({}, {}) in the record", unit.id,
                      unit.x, unit.y, recorded[index].x, recorded[index].y);
      break;
    }
    return response;
  }

 private:
  View view(Duration time_left) const { return {seat_, state_, yesterday_, {}, time_left, &log_}; }

  /// The record has where the units went, and the rules work out the rest.
  void finish_day() {
    state_ = State(state_.rules(), state_.day(), moved_.value(), state_.totals());
    state_.finish_day({}, yesterday_);
    log_.add(yesterday_);
  }

  int seat_;
  RefereeSide protocol_;
  State state_;
  int last_random_day_;
  Duration time_left_;
  Day yesterday_;
  DayLog log_;
  /// Every unit after today's move.
  std::optional<Armies> moved_;
};

}  // namespace

std::unique_ptr<RecordedSeat> Voronoi::recorded_seat(const Settings& options, int /*players*/,
                                                     int seat, const Json& header) {
  return std::make_unique<RecordedVoronoiSeat>(options, seat, header);
}

}  // namespace landgrab::voronoi
