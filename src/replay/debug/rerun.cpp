#include "replay/debug/rerun.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace landgrab {
namespace {

/// Replies to the bot's questions until it gives an order. Returns how that differs from the
/// record, or nothing if the bot has ended. Throws InputError if its line breaks the protocol.
std::optional<std::string> take_order_from(LinePipes& bot, RecordedSeat& protocol) {
  while (const auto line = bot.read_line()) {
    try {
      RecordedSeat::Response response = protocol.read_answer(*line);
      if (response.reply.empty()) return std::move(response.difference);
      bot.send(response.reply);
    } catch (const InputError& error) {
      throw InputError("it answers {}, which is invalid: {}", quote(*line), error.what());
    }
  }
  return std::nullopt;
}

/// Returns false if the bot has ended.
bool greet(LinePipes& bot, RecordedSeat& protocol) {
  bot.send(protocol.greeting());
  if (protocol.usual_greeting_answer(false).empty()) {
    bot.wait_until_read();
    return true;
  }
  const auto line = bot.read_line();
  try {
    if (line) protocol.read_greeting_answer(*line);
  } catch (const InputError& error) {
    throw InputError("it answers the greeting with {}: {}", quote(*line), error.what());
  }
  return line.has_value();
}

std::string recorded_failure(const SeatTurns& turns) {
  return fmt::format("In the record, it went out in turn {} ({}): {}\n", turns.turn(),
                     name_of(turns.answer().status), printable(turns.answer().detail));
}

}  // namespace

std::optional<int> Rerun::run(ReplayReader& replay, LinePipes& bot) const {
  SeatTurns turns(replay, seat);
  try {
    if (!greet(bot, turns.protocol())) return 1;
  } catch (const InputError& error) {
    report(fmt::format("Before turn 1, {}\n", error.what()));
    return std::nullopt;
  }

  int compared = 0;
  int different = 0;
  while (turns.next(stop ? std::nullopt : turn)) {
    if (stop && turns.turn() == turn) stop();
    bot.send(turns.text());
    const bool had_failed = turns.answer().status != Status::ok;
    std::optional<std::string> difference;
    try {
      difference = take_order_from(bot, turns.protocol());
    } catch (const InputError& error) {
      if (had_failed) report(recorded_failure(turns));
      report(fmt::format("In turn {}, {}\n", turns.turn(), error.what()));
      return std::nullopt;
    }
    if (had_failed) report(recorded_failure(turns));
    if (!difference) return turns.turn();
    if (had_failed) {
      report(fmt::format("This time it answers turn {}, where its record ends.\n", turns.turn()));
      continue;
    }
    ++compared;
    if (difference->empty() || different++ > 0) continue;
    report(fmt::format("The answers first differ in turn {}: {}\n", turns.turn(), *difference));
  }
  report(
      different == 0
          ? fmt::format("The answers are the same as in the record, in all {}.\n",
                        counted(compared, "turn"))
          : fmt::format("{} of {} differ. Each turn's input was still that of the recorded game.\n",
                        different, counted(compared, "answer")));
  return std::nullopt;
}

}  // namespace landgrab
