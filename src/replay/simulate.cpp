#include "replay/simulate.hpp"

#include <nlohmann/json.hpp>

namespace landgrab {

void simulate(Games games, LineReader& input, const std::function<void(const Json&)>& emit) {
  input.located([&] {
    std::unique_ptr<Simulation> simulation;
    while (const auto line = input.next()) {
      if (input.broke_off()) break;
      const Json object = parse_json_object(*line);
      if (simulation) {
        emit(simulation->step(object));
      } else {
        simulation = find_game(games, as_text(member(object, "game"), "game")).simulation(object);
      }
    }
    if (input.broke_off()) throw InputError("the compressed data is cut short");
    if (!simulation) throw InputError("it is empty: the first line must be a game's header");
  });
}

}  // namespace landgrab
