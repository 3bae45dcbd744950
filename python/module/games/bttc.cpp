#include "../bound_game.hpp"
#include "../bttc_state.hpp"
#include "bttc/encoding.hpp"
#include "bttc/features.hpp"
#include "bttc/protocol.hpp"

namespace landgrab::python {
namespace {

struct BttcConversions {
  using Game = bttc::BackToTheCode;
  using Features = bttc::Features;
  using Encoding = bttc::Encoding;

  /// A Python bot is told its seat, so this undoes the view's swap of that seat with seat 0.
  static py::object state_of(const bttc::View& view, int seat) {
    return py::cast(bttc::Timeline(bttc::view_of(view.state, seat).state));
  }

  static void read_order(py::handle plain, const bttc::View& view, int /*seat*/,
                         bttc::Order& order) {
    order = order_in(plain, view.state, 0);
  }

  static const bttc::State& state_in(py::handle core) {
    return core.cast<const bttc::Timeline&>().state();
  }

  static py::object core_of(const bttc::Referee& referee) {
    // As in a match, a bot gets no past. The last state needs its past to know that it is the last.
    return py::cast(referee.ending().empty() ? bttc::Timeline(referee.state())
                                             : referee.timeline());
  }

  static bttc::Order order_in(py::handle plain, const bttc::State& state, int seat) {
    const auto given = plain.cast<std::optional<PlainOrder>>();
    return given ? order_from(*given) : bttc::Order::towards(state.players[seat].pawn);
  }

  static py::object plain_of(const bttc::Order& order) {
    return py::cast(order.goes_back ? PlainOrder(true, order.rounds, 0)
                                    : PlainOrder(false, order.target.x, order.target.y));
  }
};

const Binding bttc_binding("bttc", [](py::module_& module) {
  bind_bttc(module);
  bind_game<BttcConversions>();
});

}  // namespace
}  // namespace landgrab::python
