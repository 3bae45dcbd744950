#include "../bound_game.hpp"
#include "../bttc_state.hpp"
#include "bots/bttc/grandmaster/grandmaster.hpp"
#include "bttc/encoding.hpp"
#include "bttc/features.hpp"
#include "bttc/protocol.hpp"

namespace landgrab::python {
namespace {

/// From the grandmaster's own order of the steps to that of the actions.
void write_steps(const bttc::Policy& steps, std::span<float> policy) {
  for (int step = 0; step < bttc::step_count; ++step) {
    const Cell offset = bttc::after_action({}, step);
    policy[std::ranges::find(bttc::action_steps, offset) - bttc::action_steps.begin()] =
        steps[step];
  }
}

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

  static auto network_in(const std::string& weights) { return bttc::grandmaster_network(weights); }

  static float evaluate(const std::shared_ptr<const Network>& network, py::handle core, int seat,
                        std::span<float> policy) {
    const auto& timeline = core.cast<const bttc::Timeline&>();
    const bttc::State state = bttc::view_of(timeline.state(), seat).state;
    if (timeline.ending() != bttc::Ending::none || bttc::is_finished(state)) {
      policy[0] = 1;
      return bttc::final_worth(state)[0].chance;
    }
    if (!state.players[0].alive) throw InputError("seat {} is out of the game", seat);
    const bttc::Board board(state);
    write_steps(bttc::Evaluator(*network, board)(0).policy, policy);
    // A search's root makes the seats' chances add up to 1, but puts noise in the policy.
    bttc::Search search(*network, 0);
    search.move_to(state);
    return search.worth(0).chance;
  }

  /// Appends the policy and the value of the search behind the grandmaster's last order.
  static void add_search(const Bot<Game>& bot, const bttc::Order& order,
                         std::vector<float>& searches) {
    const bttc::Search& search = dynamic_cast<const bttc::GrandmasterBot&>(bot).search();
    searches.resize(searches.size() + bttc::action_count);
    const std::span policy = std::span(searches).last(bttc::action_count);
    if (order.goes_back) {
      policy[bttc::action_steps.size() + order.rounds - 1] = 1;
    } else {
      write_steps(search.policy(), policy);
    }
    searches.push_back(search.worth(0).chance);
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
