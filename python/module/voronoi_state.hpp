#pragma once

#include "bindings.hpp"
#include "voronoi/game.hpp"

namespace landgrab::python {

/// A board that waits for orders, after the day's spawn; or the last one of its game.
struct VoronoiState {
  /// From a board at the end of a day.
  static VoronoiState after(voronoi::State state);

  voronoi::State state;
  bool over = false;
};

/// From rows of a distance and an angle, one for each unit. Throws InputError.
voronoi::Moves moves_from(const Array<double>& rows, const voronoi::State& state, int seat);

/// Element [x, y] is the seat that controls the cell, or -1.
Array<std::int8_t> owners_in(const voronoi::Territory& territory, int size);

void bind_voronoi(py::module_& module);

}  // namespace landgrab::python
