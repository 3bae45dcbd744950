#include "../bound_game.hpp"
#include "../bttc_state.hpp"
#include "bttc/protocol.hpp"

namespace landgrab::python {

void bind_bttc(py::module_& module);

namespace {

struct BttcConversions {
  using Game = bttc::BackToTheCode;

  /// A Python bot is told its seat, so this undoes the view's swap of that seat with seat 0.
  static py::object state_of(const bttc::View& view, int seat) {
    return py::cast(bttc::Timeline(bttc::view_of(view.state, seat).state));
  }

  static void read_order(py::handle plain, const bttc::View& view, int /*seat*/,
                         bttc::Order& order) {
    const auto given = plain.cast<std::optional<PlainOrder>>();
    order = given ? order_from(*given) : bttc::Order::towards(view.me().pawn);
  }
};

const Binding bttc_binding("bttc", [](py::module_& module) {
  bind_bttc(module);
  bind_game<BttcConversions>();
});

}  // namespace
}  // namespace landgrab::python
