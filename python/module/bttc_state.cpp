#include "bttc_state.hpp"

#include "bttc/frame.hpp"
#include "core/error.hpp"
#include "match/fixture.hpp"
#include "show/drawing/board_svg.hpp"

namespace landgrab::python {
namespace {

using bttc::Timeline;

/// A pawn's x and y, whether it is still in the game, and whether it has its BACK.
using PlainPlayer = std::tuple<int, int, bool, bool>;

Timeline bttc_opening(std::string_view options, int players, Seed seed) {
  const Fixture fixture{options_from(bttc::BackToTheCode::info(), options), seed};
  return Timeline(bttc::Referee(fixture.options, players, fixture.referee_seed()).state());
}

Timeline bttc_from_board(std::string_view board, const std::vector<PlainPlayer>& players,
                         int round) {
  bttc::State state;
  state.round = round;
  for (const auto& [x, y, alive, can_go_back] : players) {
    state.players.at(state.seats++) = {{x, y}, 0, alive, can_go_back};
  }
  state.set_board(board);
  return Timeline(state);
}

void play_round(Timeline& timeline, const std::vector<std::optional<PlainOrder>>& given) {
  if (timeline.ending() != bttc::Ending::none) {
    throw InputError("the game has ended: {}", name_of(timeline.ending()));
  }
  const bttc::State& state = timeline.state();
  PerSeat<bttc::Order> orders;
  for (int seat = 0; seat < state.seats; ++seat) {
    const bttc::Player& player = state.players[seat];
    const bool stays = !given.at(seat) || !player.alive;
    orders[seat] = stays ? bttc::Order::towards(player.pawn) : order_from(*given[seat]);
    if (const auto foul = timeline.foul_in(seat, orders[seat])) {
      throw InputError("seat {}: {}", seat, *foul);
    }
  }
  for (int seat = 0; seat < state.seats; ++seat) timeline.submit(seat, orders[seat]);
  timeline.finish_round();
}

py::list players_of(const Timeline& timeline) {
  py::list players;
  for (const auto& [pawn, score, alive, can_go_back] :
       std::span(timeline.state().players).first(timeline.state().seats)) {
    players.append(py::make_tuple(pawn.x, pawn.y, alive, can_go_back, score));
  }
  return players;
}

}  // namespace

void bind_bttc(py::module_& module) {
  py::class_<Timeline>(module, "BttcState")
      .def_static("opening", bttc_opening)
      .def_static("from_board", bttc_from_board)
      .def("copy", [](const Timeline& self) { return self; })
      .def("step", play_round)
      .def("players", players_of)
      .def("round", [](const Timeline& self) { return self.state().round; })
      .def("ending", [](const Timeline& self) { return name_of(self.ending()); })
      .def("board", [](const Timeline& self) { return self.state().board(); })
      .def("svg", [](const Timeline& self) {
        return board_svg(bttc::frame_of(self.state(), self.state()));
      });
}

}  // namespace landgrab::python
