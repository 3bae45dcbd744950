#include "replay/simulate.hpp"

#include <nlohmann/json.hpp>

#include "replay/simulation_recorder.hpp"

namespace landgrab {
namespace {

std::vector<std::string> player_names_in(const Json& header, int players) {
  std::vector<std::string> names;
  if (!header.contains("players")) return names;
  for (const Json& name : as_list(header["players"], "\"players\"", players)) {
    names.push_back(as_text(name, "a player's name"));
  }
  return names;
}

}  // namespace

void simulate(Games games, LineReader& input, const std::function<void(const Json&)>& emit,
              const std::optional<std::string>& replay) {
  const auto next_object = [&input]() -> std::optional<Json> {
    const auto line = input.next();
    if (input.broke_off()) throw InputError("the compressed data is cut short");
    if (!line) return std::nullopt;
    return parse_json_object(*line);
  };
  const AnyGame* game = nullptr;
  std::unique_ptr<Simulation> simulation;
  std::vector<std::string> names;
  input.located([&] {
    const auto header = next_object();
    if (!header) throw InputError("it is empty: the first line must be a game's header");
    game = &find_game(games, as_text(member(*header, "game"), "game"));
    simulation = game->simulation(*header);
    if (!replay) return;
    const SimulatedTurn* opening = simulation->last_turn();
    if (opening == nullptr) throw InputError("this game cannot be simulated with a replay");
    names = player_names_in(*header, opening->players);
  });
  std::optional<SimulationRecorder> recorder;
  if (replay) recorder.emplace(*replay, game->info().name, *simulation->last_turn(), names);
  input.located([&] {
    while (const auto line = next_object()) {
      const Json outcome = simulation->step(*line);
      if (recorder) recorder->add(*simulation->last_turn());
      emit(outcome);
    }
  });
}

}  // namespace landgrab
