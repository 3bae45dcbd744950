#include "catalog/contest_import.hpp"

#include <nlohmann/json.hpp>

#include "bttc/game.hpp"
#include "bttc/import/contest_game.hpp"
#include "catalog/catalog.hpp"
#include "core/text.hpp"
#include "io/file_kind.hpp"
#include "io/line_reader.hpp"
#include "replay/simulation_recorder.hpp"

namespace landgrab {
namespace {

bttc::ContestGame read_contest_game(const std::string& path) {
  LineReader input(path);
  bttc::ConsoleParser console;
  std::string json;
  input.located([&] {
    std::size_t bytes = 0;
    for (std::int64_t lines = 1; const auto line = input.next_with_indent();
         lines = input.line_number()) {
      if (bytes == 0 && line->starts_with(R"({"format":"landgrab-replay")")) {
        throw InputError("this is a landgrab replay already");
      }
      // A console whose top is missing could begin with a brace that a bot printed.
      const bool opens_json = trimmed(*line) == "{" || trimmed(*line).starts_with("{\"");
      if (bytes == 0 ? opens_json : !json.empty()) {
        json.append(input.line_number() - lines, '\n').append(*line);
      } else {
        console.add_line(*line, static_cast<int>(input.line_number()));
      }
      if ((bytes += line->size() + 1) > max_contest_log_bytes) {
        throw InputError("too large for a log: the limit is {} MiB", max_contest_log_bytes >> 20);
      }
    }
    if (input.broke_off()) throw InputError("the compressed data is cut short");
  });
  try {
    if (json.empty()) return bttc::ContestGame::from_log(console.log());
    return bttc::ContestGame::from_log(bttc::ContestLog::from_json(parse_json_object(json)));
  } catch (const InputError& error) {
    throw InputError("{}: {}", path == "-" ? "standard input" : printable(path), error.what());
  }
}

}  // namespace

ImportedGame import_contest_game(const std::string& log, const std::string& replay) {
  check_is_not_input(replay, log);
  const bttc::ContestGame contest = read_contest_game(log);
  const AnyGame& game = game_named(bttc::BackToTheCode::info().name);

  Json header;
  for (const Cell start : contest.starts) header["start"].push_back({start.x, start.y});
  const auto simulation = game.simulation(header);
  SimulationRecorder recorder(replay, game.info().name, *simulation->last_turn(), contest.players);
  for (const auto& answers : contest.turns) {
    Json line;
    for (std::size_t seat = 0; seat < contest.players.size(); ++seat) {
      // CodinGame's referee is stricter about blanks than ours, and its verdict stands.
      const bool is_accepted = answers[seat].line && !answers[seat].foul;
      line["orders"].push_back(is_accepted ? Json(*answers[seat].line) : Json());
    }
    simulation->step(line);
    SimulatedTurn turn = *simulation->last_turn();
    for (std::size_t seat = 0; seat < contest.players.size(); ++seat) {
      turn.seats[seat].standard_error = answers[seat].standard_error;
      if (answers[seat].foul) turn.seats[seat].foul = answers[seat].foul;
    }
    recorder.add(turn);
  }
  return {&game, simulation->last_turn()->options, recorder.result(), contest.starts_are_a_guess};
}

}  // namespace landgrab
