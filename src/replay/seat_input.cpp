#include "replay/seat_input.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <span>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "match/bot_string.hpp"

namespace landgrab {
namespace {

/// For a replay of release 0.1.0, or a bot that was not a process.
void assume_greeting_answer(RecordedSeat& protocol, const ReplayReader& replay, int seat,
                            const TextSink& warn) {
  std::string_view bot = replay.result().players[seat].bot;
  const bool is_class_player = bot.ends_with(".py")
                                   ? !bot.starts_with("python") && bot.find("/python") == bot.npos
                                   : take_word(bot).ends_with(".py");
  const std::string answer = protocol.usual_greeting_answer(is_class_player);
  protocol.read_greeting_answer(answer);
  if (built_in_index(replay.game().bots(), replay.result().players[seat].bot)) return;
  warn(fmt::format(
      "the replay has neither the bot's requests nor its exact clock readings: it is taken to have "
      "said {}, and a reading may be a millisecond off",
      quote(answer)));
}

}  // namespace

SeatTurns::SeatTurns(ReplayReader& replay, int seat) : replay_(replay), seat_(seat) {
  const auto players = static_cast<int>(replay.result().players.size());
  if (seat < 0 || seat >= players) {
    throw InputError("there is no seat {}: the game has seats 0 to {}", seat, players - 1);
  }
  protocol_ = replay.game().recorded_seat(replay.options(), players, seat, replay.line());
}

bool SeatTurns::next(std::optional<int> last_turn) {
  protocol_->charge(std::exchange(last_spent_, {}));
  while ((!last_turn || turn() < *last_turn) && replay_.next_turn()) {
    protocol_->begin_turn(member(replay_.line(), "state"));
    if (!answer().asked) continue;
    last_spent_ = answer().spent;
    return true;
  }
  if (last_turn && turn() < *last_turn) {
    throw InputError("turn {} is past the end: the replay has {}", *last_turn,
                     counted(turn(), "turn"));
  }
  return false;
}

std::string SeatTurns::text() const {
  const std::optional<ProcessTurn>& process = answer().process;
  return protocol_->turn_text(process ? std::optional(process->limit) : std::nullopt);
}

void write_seat_input(ReplayReader& replay, int seat, std::optional<int> last_turn,
                      const TextSink& out, const TextSink& warn) {
  SeatTurns turns(replay, seat);
  RecordedSeat& protocol = turns.protocol();
  out(protocol.greeting());
  bool awaits_greeting_answer = !protocol.usual_greeting_answer(false).empty();
  while (turns.next(last_turn)) {
    const Answer& answer = turns.answer();
    std::span<const std::string> requests;
    if (answer.process) requests = answer.process->requests;
    if (std::exchange(awaits_greeting_answer, false)) {
      if (!answer.process) {
        assume_greeting_answer(protocol, replay, seat, warn);
      } else if (requests.empty()) {
        return;  // It failed before its first turn.
      } else {
        protocol.read_greeting_answer(requests.front());
        requests = requests.subspan(1);
      }
    }
    out(turns.text());
    for (const std::string& question : requests) out(protocol.read_answer(question).reply);
  }
}

}  // namespace landgrab
