#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bound_game.hpp"
#include "core/error.hpp"
#include "core/worker_pool.hpp"
#include "replay/position.hpp"
#include "replay/replay_writer.hpp"
#include "show/text/bots_text.hpp"

namespace landgrab::python {
namespace {

std::vector<std::unique_ptr<BoundGame>>& bound_games() {
  static std::vector<std::unique_ptr<BoundGame>> games;
  return games;
}

const BoundGame& bound_game_named(std::string_view name) {
  const AnyGame& wanted = game_named(name);
  for (const auto& game : bound_games()) {
    if (&game->rules() == &wanted) return *game;
  }
  throw InputError("{} has no file in python/module/games", wanted.info().name);
}

/// The given options replace those of the position.
Fixture make_fixture(const BoundGame& bound, std::string_view options,
                     const std::optional<std::string>& position, const LaunchOptions& launch) {
  const AnyGame& game = bound.rules();
  Fixture fixture{options_from(game.info(), options), 0, {}, available_cores(), launch};
  if (position) {
    const Json given = parse_json_object(options);
    Position::read(all_games(), *position, given.get<Position::Overrides>()).start(game, fixture);
    set_options(fixture.options, options);
  }
  return fixture;
}

std::string play_game(const BoundGame& game, const Fixture& fixture,
                      const std::vector<py::object>& bots,
                      const std::optional<std::string>& replay) {
  std::vector<Spectator*> spectators;
  std::optional<ReplayWriter> writer;
  if (replay) spectators.push_back(&writer.emplace(*replay, game.rules().info().name, fixture));
  return to_line(game.play(fixture, bots, spectators).to_json());
}

void bind_match(py::module_& module) {
  py::class_<LaunchOptions>(module, "Launch")
      .def(py::init())
      .def_readwrite("python", &LaunchOptions::python)
      .def_readwrite("memory_mb", &LaunchOptions::memory_mb)
      .def_readwrite("sandbox", &LaunchOptions::sandbox)
      .def_readwrite("sandbox_reads", &LaunchOptions::sandbox_reads)
      .def_readwrite("start_seconds", &LaunchOptions::start_seconds)
      .def_readwrite("exit_seconds", &LaunchOptions::exit_seconds)
      .def_readwrite("core_wait_seconds", &LaunchOptions::core_wait_seconds)
      .def_readwrite("max_processes", &LaunchOptions::max_processes)
      .def_readwrite("precomp_mb", &LaunchOptions::precomp_mb);
  py::class_<Fixture>(module, "Fixture")
      .def(py::init(&make_fixture))
      .def_readwrite("seed", &Fixture::seed)
      .def_readwrite("bots", &Fixture::bots)
      .def("options", [](const Fixture& self) { return to_line(self.options.to_json()); })
      .def("seat_seed", &Fixture::seat_seed);
  py::class_<BoundGame>(module, "Game")
      .def("name", [](const BoundGame& self) { return self.rules().info().name; })
      .def("min_players", [](const BoundGame& self) { return self.rules().info().min_players; })
      .def("features", &BoundGame::features, py::return_value_policy::reference)
      .def("check",
           [](const BoundGame& self, const Fixture& fixture) { self.rules().check(fixture); })
      .def("play", play_game)
      .def("play_as_program", &BoundGame::play_as_program);
  module.def("game", bound_game_named, py::return_value_policy::reference);
  module.def("game_names", [] {
    std::vector<std::string_view> names;
    for (const auto& game : bound_games()) names.push_back(game->rules().info().name);
    return names;
  });
  module.def("available_cores", available_cores);
  module.def("bots", [] { return to_line(bots_json(all_games())); });
  module.def("check_player_count", [](std::string_view name, std::size_t players) {
    game_named(name).check_player_count(players);
  });
  module.def("is_drawing", [](std::string_view command) { return Notes().draw(command); });
}

const Binding match_binding("", bind_match);

}  // namespace

void add_game(std::unique_ptr<BoundGame> game) { bound_games().push_back(std::move(game)); }

void raise_if_interrupted() {
  const py::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void InterruptCheck::turn_played(const PublicState& /*state*/, int /*turn*/,
                                 std::span<const Answer> /*answers*/) {
  if (raised) std::rethrow_exception(raised);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_check_) return;
  next_check_ = now + std::chrono::milliseconds(50);
  check();
}

}  // namespace landgrab::python
