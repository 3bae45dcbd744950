#include "../bound_game.hpp"
#include "../voronoi_state.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab::python {

void bind_voronoi(py::module_& module);

namespace {

struct VoronoiConversions {
  using Game = voronoi::Voronoi;

  static py::object state_of(const voronoi::View& view, int /*seat*/) {
    return py::cast(VoronoiState{view.state});
  }

  static void read_order(py::handle plain, const voronoi::View& view, int seat,
                         voronoi::Moves& moves) {
    const auto rows = plain.cast<std::optional<Array<double>>>();
    moves = rows ? moves_from(*rows, view.state, seat) : voronoi::Moves();
  }
};

const Binding voronoi_binding("voronoi", [](py::module_& module) {
  bind_voronoi(module);
  bind_game<VoronoiConversions>();
});

}  // namespace
}  // namespace landgrab::python
