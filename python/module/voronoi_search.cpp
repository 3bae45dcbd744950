#include "core/error.hpp"
#include "core/text.hpp"
#include "voronoi/search/search_state.hpp"
#include "voronoi_state.hpp"

namespace landgrab::python {
namespace {

using voronoi::SearchState;

// SearchState only asserts its preconditions, so they are all checked here.

Cell checked_cell(const SearchState& self, int x, int y) {
  const int size = self.rules().size;
  if (!voronoi::is_on_board({x, y}, size))
    throw InputError("the cell ({}, {}) is off the board, whose size is {}", x, y, size);
  return {x, y};
}

void move_unit(SearchState& self, int seat, int unit, int x, int y) {
  const auto units = std::ssize(self.armies().at(seat));
  if (unit < 0 || unit >= units)
    throw InputError("seat {} has {}, so none has index {}", seat, counted(units, "unit"), unit);
  self.move(seat, unit, checked_cell(self, x, y));
}

void play_search_day(SearchState& self, const PerSeat<std::optional<Array<int>>>& rows) {
  if (self.is_over()) throw InputError("the game ended on day {}", self.rules().days);
  PerSeat<SearchState::Destinations> destinations;
  for (int seat = 0; seat < voronoi::seats; ++seat) {
    if (!rows[seat]) continue;
    const auto units = std::ssize(self.armies()[seat]);
    if (rows[seat]->size() != 2 * units) {
      throw InputError("seat {} has {}, but {}", seat, counted(units, "unit"),
                       counted(rows[seat]->size() / 2, "destination"));
    }
    const int* numbers = rows[seat]->data();
    for (py::ssize_t unit = 0; unit < units; ++unit)
      destinations[seat].push_back(checked_cell(self, numbers[2 * unit], numbers[2 * unit + 1]));
  }
  self.play_day(destinations);
}

/// A row of id, x, y and whether it has supply, for each unit.
Array<int> search_army(const SearchState& self, int seat) {
  const voronoi::Army& army = self.armies().at(seat);
  Array<int> rows({std::ssize(army), py::ssize_t{4}});
  int* next = rows.mutable_data();
  for (const voronoi::Unit& unit : army) {
    const Cell cell = unit.cell();
    for (const int number : {unit.id, cell.x, cell.y, self.is_supplied(seat, cell) ? 1 : 0})
      *next++ = number;
  }
  return rows;
}

void bind_voronoi_search(py::module_& module) {
  using Self = SearchState;
  py::class_<Self>(module, "VoronoiSearch")
      .def(py::init([](const VoronoiState& start) {
        if (start.over) throw InputError("the game ended on day {}", start.state.day());
        return Self(start.state);
      }))
      .def("move", move_unit)
      .def("play_day", play_search_day)
      .def("undo",
           [](Self& self) {
             if (self.depth() == 0) throw InputError("there is nothing to undo");
             self.undo();
           })
      .def("depth", &Self::depth)
      .def("day", &Self::day)
      .def("over", &Self::is_over)
      .def("key", &Self::hash)
      .def("scores", &Self::totals)
      .def("army", search_army)
      .def("cells", [](const Self& self) { return self.territory().cells; })
      .def("owners",
           [](const Self& self) { return owners_in(self.territory(), self.rules().size); });
}

const Binding voronoi_search_binding("voronoi_search", bind_voronoi_search);

}  // namespace
}  // namespace landgrab::python
