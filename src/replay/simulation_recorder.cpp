#include "replay/simulation_recorder.hpp"

#include <fmt/format.h>

#include <utility>

namespace landgrab {
namespace {

Result result_before_play(std::string_view game, int players, std::vector<std::string> names) {
  Result result;
  result.game = game;
  for (int seat = 0; seat < players; ++seat) {
    result.players.emplace_back().bot =
        seat < std::ssize(names) ? std::move(names[seat]) : fmt::format("seat {}", seat);
  }
  return result;
}

Fixture fixture_of(const Settings& options, const Result& result) {
  Fixture fixture{options};
  for (const PlayerResult& player : result.players) fixture.bots.push_back(player.bot);
  return fixture;
}

}  // namespace

SimulationRecorder::SimulationRecorder(const std::string& path, std::string_view game,
                                       const SimulatedTurn& opening, std::vector<std::string> names)
    : result_(result_before_play(game, opening.players, std::move(names))),
      writer_(path, game, fixture_of(opening.options, result_)) {
  result_.set_scores(opening.state->scores());
  writer_.started(*opening.state);
}

void SimulationRecorder::add(const SimulatedTurn& turn) {
  ++result_.turns;
  std::vector<Answer> answers(result_.players.size());
  for (int seat = 0; seat < turn.players; ++seat) {
    const SimulatedTurn::Seat& given = turn.seats[seat];
    Answer& answer = answers[seat];
    answer.asked = given.asked;
    answer.notes.say(given.message);
    answer.notes.log = given.standard_error;
    if (given.timed_out) answer.fail(Status::timeout, "gave no answer");
    if (given.foul) answer.fail(Status::invalid, *given.foul);
    totals_[seat].add(result_.turns, answer, result_.players[seat]);
  }
  result_.set_scores(turn.state->scores());
  result_.ending = turn.ending;
  writer_.turn_played(*turn.state, result_.turns, answers);
  if (!turn.ending.empty()) writer_.finished(*turn.state, result_);
}

}  // namespace landgrab
