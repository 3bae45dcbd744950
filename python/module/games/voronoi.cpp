#include "../bound_game.hpp"
#include "../voronoi_state.hpp"
#include "voronoi/encoding.hpp"
#include "voronoi/features.hpp"
#include "voronoi/protocol.hpp"

namespace landgrab::python {
namespace {

struct VoronoiConversions {
  using Game = voronoi::Voronoi;
  using Features = voronoi::Features;
  using Encoding = voronoi::Encoding;

  static py::object state_of(const voronoi::View& view, int /*seat*/) {
    return py::cast(VoronoiState{view.state});
  }

  static void read_order(py::handle plain, const voronoi::View& view, int seat,
                         voronoi::Moves& moves) {
    moves = order_in(plain, view.state, seat);
  }

  static const voronoi::State& state_in(py::handle core) {
    return core.cast<const VoronoiState&>().state;
  }

  static py::object core_of(const voronoi::Referee& referee) {
    return py::cast(VoronoiState{referee.state(), !referee.ending().empty()});
  }

  static voronoi::Moves order_in(py::handle plain, const voronoi::State& state, int seat) {
    const auto rows = plain.cast<std::optional<Array<double>>>();
    return rows ? moves_from(*rows, state, seat) : voronoi::Moves();
  }

  static py::object plain_of(const voronoi::Moves& moves) {
    Array<double> rows({std::ssize(moves), py::ssize_t{2}});
    for (double* number = rows.mutable_data(); const voronoi::Move& move : moves) {
      *number++ = move.distance;
      *number++ = move.angle;
    }
    return rows;
  }
};

const Binding voronoi_binding("voronoi", [](py::module_& module) {
  bind_voronoi(module);
  bind_game<VoronoiConversions>();
});

}  // namespace
}  // namespace landgrab::python
