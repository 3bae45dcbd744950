#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bindings.hpp"
#include "bttc/rollout.hpp"
#include "bttc/timeline.hpp"
#include "core/error.hpp"

namespace landgrab::python {
namespace {

using PlainCell = std::pair<int, int>;

Cell cell_on_grid(PlainCell plain) {
  const Cell cell{plain.first, plain.second};
  if (!bttc::on_grid(cell)) throw InputError("({}, {}) is off the grid", cell.x, cell.y);
  return cell;
}

void step_position(bttc::State& state, const std::vector<std::optional<PlainCell>>& given) {
  if (state.round > bttc::last_round(state.seats)) throw InputError("the last round was played");
  PerSeat<Cell> targets{};
  for (int seat = 0; seat < state.seats; ++seat) {
    const std::optional<PlainCell>& target = given.at(seat);
    targets[seat] = target ? cell_on_grid(*target) : state.players[seat].pawn;
  }
  state.step(targets);
}

/// The path through the waypoints, each of which is walked to along x first.
bttc::Script script_through(const bttc::State& state, int seat,
                            const std::vector<PlainCell>& waypoints) {
  std::vector<Cell> path;
  Cell pawn = state.players[seat].pawn;
  for (const PlainCell& plain : waypoints) {
    const Cell waypoint = cell_on_grid(plain);
    if (pawn == waypoint) path.push_back(pawn);
    while (pawn != waypoint) path.push_back(pawn = bttc::step_towards(pawn, waypoint));
    if (path.size() > bttc::Script::max_steps) {
      throw InputError("a route has at most {} steps", bttc::Script::max_steps);
    }
  }
  return {state, seat, path};
}

Array<std::int32_t> play_rollouts(const bttc::State& state, int count, Seed seed, int rounds,
                                  const std::vector<std::vector<PlainCell>>& routes) {
  PerSeat<bttc::Script> scripts;
  for (int seat = 0; seat < state.seats; ++seat) {
    scripts[seat] = script_through(state, seat, routes.at(seat));
  }
  Array<std::int32_t> scores({count, state.seats});
  std::int32_t* score = scores.mutable_data();
  for (int index = 0; index < count; ++index) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    bttc::Rollout rollout(state, Random::derive(seed, index));
    for (int seat = 0; seat < state.seats; ++seat) rollout.follow(seat, scripts[seat]);
    rollout.play(rounds);
    for (int seat = 0; seat < state.seats; ++seat) *score++ = rollout.state().players[seat].score;
  }
  return scores;
}

void bind_bttc_search(py::module_& module) {
  py::class_<bttc::State>(module, "BttcPosition")
      .def_static("of", [](const bttc::Timeline& timeline) { return timeline.state(); })
      .def("copy", [](const bttc::State& self) { return self; })
      .def("step", step_position)
      .def("hash", &bttc::State::hash)
      .def("rollouts", play_rollouts)
      .def("timeline", [](const bttc::State& self) { return bttc::Timeline(self); })
      .def("players", [](const bttc::State& self) {
        py::list players;
        for (int seat = 0; seat < self.seats; ++seat) {
          const bttc::Player& player = self.players[seat];
          players.append(py::make_tuple(player.pawn.x, player.pawn.y, player.alive, player.score));
        }
        return players;
      });
}

const Binding bttc_search_binding("bttc_search", bind_bttc_search);

}  // namespace
}  // namespace landgrab::python
