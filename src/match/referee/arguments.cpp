#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/stopwatch.hpp"
#include "match/referee/game_log.hpp"
#include "match/referee/protocols.hpp"
#include "match/referee/referee_output.hpp"

namespace landgrab::custom {
namespace {

constexpr std::size_t most_output_bytes = std::size_t{2} << 20;

std::string whole_output(RefereeProcess& referee, Duration patience) {
  const Stopwatch stopwatch;
  std::string output;
  while (const auto line =
             referee.read_line(std::max(patience - stopwatch.elapsed(), Duration(0)))) {
    output.append(*line) += '\n';
    if (output.size() > most_output_bytes) {
      referee.fail(fmt::format("printed more than {} MiB", most_output_bytes >> 20));
    }
  }
  referee.wait_for_success();
  return output;
}

}  // namespace

RefereedGame play_by_arguments(const RefereeCall& call, const Fixture& fixture,
                               Spectators spectators) {
  const auto players = static_cast<int>(fixture.bots.size());
  GameLog log(fixture, spectators);
  RefereeProcess referee(call, fixture);
  referee.close_input();
  const std::string output = whole_output(referee, call.patience);
  PrintedResult printed;
  try {
    printed = read_printed_result(output, players);
  } catch (const InputError& error) {
    referee.fail(fmt::format("printed no result that landgrab can read: {}", error.what()));
  }
  log.note_referee(output + referee.take_stderr());
  // Two wins look the same, and are still two games.
  if (printed.only_ranks) log.distinguish_by(std::to_string(fixture.seed));
  for (int seat = 0; seat < players; ++seat) {
    Answer& answer = log.answer(seat);
    answer.asked = true;
    if (printed.failed[seat]) answer.fail(Status::crashed, "the referee reports that it failed");
  }
  log.end_game(printed.scores);
  return {log.publish(), printed.seed};
}

}  // namespace landgrab::custom
