#include "voronoi_state.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "show/drawing/board_svg.hpp"
#include "voronoi/frame.hpp"
#include "voronoi/position.hpp"
#include "voronoi/supply.hpp"

namespace landgrab::python {
namespace {

using voronoi::Armies;
using voronoi::Unit;

voronoi::Rules rules_in(std::string_view options) {
  return voronoi::rules_from(options_from(voronoi::Voronoi::info(), options));
}

VoronoiState voronoi_from_units(std::string_view options, int day, const PerSeat<Array<int>>& ids,
                                const PerSeat<Array<double>>& places, const PerSeat<Score>& totals,
                                int skipped_ids, bool over) {
  Armies armies;
  for (int seat = 0; seat < voronoi::seats; ++seat) {
    for (py::ssize_t row = 0; row < ids[seat].size(); ++row) {
      armies[seat].push_back({ids[seat].at(row), places[seat].at(row, 0), places[seat].at(row, 1)});
    }
  }
  voronoi::Rules rules = rules_in(options);
  rules.skipped_ids = skipped_ids;
  return {voronoi::state_from(rules, day, std::move(armies), totals), over};
}

py::tuple play_day(VoronoiState& self, const PerSeat<std::optional<Array<double>>>& rows) {
  if (self.over) throw InputError("the game ended on day {}", self.state.day());
  PerSeat<voronoi::Moves> moves;
  for (int seat = 0; seat < voronoi::seats; ++seat) {
    if (rows[seat]) moves[seat] = moves_from(*rows[seat], self.state, seat);
  }
  voronoi::Day day;
  self.state.finish_day(moves, day);
  self = VoronoiState::after(std::move(self.state));

  py::list losses;
  for (const auto [seat, id, cause] : day.losses) {
    losses.append(py::make_tuple(seat, id, voronoi::cause_names[static_cast<std::size_t>(cause)]));
  }
  return py::make_tuple(day.number, day.cells_moved, day.cells_end, losses);
}

py::tuple army_of(const VoronoiState& self, int seat) {
  const voronoi::Army& army = self.state.armies().at(seat);
  Array<int> ids(std::ssize(army));
  Array<double> places({std::ssize(army), py::ssize_t{2}});
  int* id = ids.mutable_data();
  double* coordinate = places.mutable_data();
  for (const Unit& unit : army) {
    *id++ = unit.id;
    *coordinate++ = unit.x;
    *coordinate++ = unit.y;
  }
  return py::make_tuple(ids, places);
}

}  // namespace

VoronoiState VoronoiState::after(voronoi::State state) {
  const bool over = state.day() == state.rules().days;
  if (!over) state.begin_day();
  return {std::move(state), over};
}

voronoi::Moves moves_from(const Array<double>& rows, const voronoi::State& state, int seat) {
  const auto units = std::ssize(state.armies()[seat]);
  if (rows.size() != 2 * units) {
    throw InputError("seat {} has {} on day {}, but {}", seat, counted(units, "unit"), state.day(),
                     counted(rows.size() / 2, "move"));
  }
  voronoi::Moves moves(units);
  for (const double* number = rows.data(); voronoi::Move & move : moves) {
    move = {number[0], number[1]};
    number += 2;
    if (!std::isfinite(move.distance) || !std::isfinite(move.angle)) {
      throw InputError("seat {} has the move ({}, {}), but a move must be finite", seat,
                       move.distance, move.angle);
    }
  }
  return moves;
}

Array<std::int8_t> owners_in(const voronoi::Territory& territory, int size) {
  const std::string bytes = territory.to_bytes(size, nobody);
  return Array<std::int8_t>({size, size}, reinterpret_cast<const std::int8_t*>(bytes.data()));
}

void bind_voronoi(py::module_& module) {
  using Self = VoronoiState;
  py::class_<Self>(module, "VoronoiState")
      .def_static(
          "opening",
          [](std::string_view options) { return Self::after(voronoi::State(rules_in(options))); })
      .def_static("from_units", voronoi_from_units)
      .def_static(
          "from_position",
          [](std::string_view options, std::string_view position) {
            return Self::after(voronoi::state_from(rules_in(options), parse_json_object(position)));
          })
      .def_readonly("over", &Self::over)
      .def("copy", [](const Self& self) { return self; })
      .def("step", play_day)
      .def("army", army_of)
      .def("day", [](const Self& self) { return self.state.day(); })
      .def("scores", [](const Self& self) { return self.state.totals(); })
      .def("cells", [](const Self& self) { return self.state.territory().cells; })
      .def("rules",
           [](const Self& self) {
             const voronoi::Rules& rules = self.state.rules();
             return py::make_tuple(rules.days, rules.spawn, rules.size, static_cast<int>(rules.set),
                                   rules.skipped_ids);
           })
      .def("owners",
           [](const Self& self, bool supplied) {
             const auto& [territory, rules] = std::tie(self.state.territory(), self.state.rules());
             return owners_in(supplied ? supplied_part(territory, rules) : territory, rules.size);
           })
      .def("svg", [](const Self& self) {
        const Armies& armies = self.state.armies();
        return board_svg(voronoi::frame_of(self.state.rules(), armies, {self.state.day(), armies}));
      });
}

}  // namespace landgrab::python
