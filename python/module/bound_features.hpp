// What the module knows about a game that has Features, for landgrab.learn.

#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bindings.hpp"
#include "catalog/catalog.hpp"
#include "learn/batch_of.hpp"

namespace landgrab::python {

/// A Python bot's plain order and its notes.
struct Reply {
  explicit Reply(py::handle tuple) {
    std::tie(order, message, drawings, warning) =
        py::cast<std::tuple<py::object, std::string, std::vector<std::string>, std::string>>(tuple);
  }

  void write_to(Notes& notes) const {
    notes.say(message);
    notes.warning = warning;
    for (const std::string& drawing : drawings) notes.draw(drawing);
  }

  py::object order;
  std::string message;
  std::vector<std::string> drawings;
  std::string warning;
};

/// One game's Features, for code that does not know which game it is. A "core" is a state as an
/// object of the class that the game has bound.
class BoundFeatures {
 public:
  virtual ~BoundFeatures() = default;

  /// The action, and then each array of the observation.
  virtual std::vector<Tensor> tensors_of(const Fixture& fixture, bool is_own_view) const = 0;

  // These are for the own view.

  virtual const Tensor& action() const = 0;
  virtual std::vector<Tensor> observation_of(py::handle core) const = 0;
  virtual void observe(py::handle core, int seat, std::span<void* const> arrays) const = 0;
  /// Returns the plain order.
  virtual py::object decode(py::handle core, int seat,
                            std::span<const std::int64_t> action) const = 0;
  virtual void encode(py::handle core, int seat, py::handle plain,
                      std::span<std::int64_t> action) const = 0;

  /// Writes the grandmaster's policy and value for each of `cores`. A policy has a chance for each
  /// choice of each part of an action. Empty `weights` mean the built-in ones.
  virtual void evaluate(std::span<const py::handle> cores, std::span<const int> seats,
                        const std::string& weights, float* policies, float* values) const = 0;
  std::size_t policy_size() const {
    return action().size() * (static_cast<std::size_t>(action().high) + 1);
  }

  virtual std::unique_ptr<Batch> make_batch(const Fixture& fixture, bool is_own_view,
                                            const BatchSetup& setup) const = 0;
  // These take a batch from make_batch.
  virtual py::object core_of(Batch& batch, int game) const = 0;
  virtual void give_order(Batch& batch, int game, const Reply& reply) const = 0;
};

/// Besides the members of Conversions, C has these:
/// - `Features` and `Encoding`, the own view and the raw one, which meet EncodingOf;
/// - in Features, `encode(state, seat, order, action)`, which finds the nearest action;
/// - `state_in(core)`, which returns the state that those take;
/// - `core_of(referee)`;
/// - `network_in(weights)` and `evaluate(network, core, seat, policy)`, which adds to a policy of
///   zeros and returns the value;
/// - `order_in(plain, state, seat)` and `plain_of(order)`, which convert orders.
template <class C>
class BoundFeaturesOf final : public BoundFeatures {
 public:
  using G = typename C::Game;
  using Features = typename C::Features;
  using Encoding = typename C::Encoding;

  std::vector<Tensor> tensors_of(const Fixture& fixture, bool is_own_view) const override {
    const auto referee = referee_for<G>(fixture);
    const auto& state = referee.state();
    auto tensors = is_own_view ? Features::observation(state) : Encoding::observation(state);
    tensors.insert(tensors.begin(), is_own_view ? action_ : Encoding::action(state));
    return tensors;
  }

  const Tensor& action() const override { return action_; }

  std::vector<Tensor> observation_of(py::handle core) const override {
    return Features::observation(C::state_in(core));
  }

  void observe(py::handle core, int seat, std::span<void* const> arrays) const override {
    Features::observe(C::state_in(core), seat, arrays);
  }

  py::object decode(py::handle core, int seat,
                    std::span<const std::int64_t> action) const override {
    typename G::Order order{};
    const std::vector<typename Features::Action> chosen(action.begin(), action.end());
    Features::decode(C::state_in(core), seat, chosen, order);
    return C::plain_of(order);
  }

  void encode(py::handle core, int seat, py::handle plain,
              std::span<std::int64_t> action) const override {
    const auto& state = C::state_in(core);
    Features::encode(state, seat, C::order_in(plain, state, seat), action);
  }

  void evaluate(std::span<const py::handle> cores, std::span<const int> seats,
                const std::string& weights, float* policies, float* values) const override {
    const auto network = C::network_in(weights);
    std::fill_n(policies, cores.size() * policy_size(), 0.0F);
    for (std::size_t row = 0; row < cores.size(); ++row) {
      values[row] = C::evaluate(network, cores[row], seats[row],
                                {policies + row * policy_size(), policy_size()});
    }
  }

  std::unique_ptr<Batch> make_batch(const Fixture& fixture, bool is_own_view,
                                    const BatchSetup& setup) const override {
    const auto first = referee_for<G>(fixture);
    if (is_own_view) return std::make_unique<BatchOf<G, Features>>(game_, setup, first);
    return std::make_unique<BatchOf<G, Encoding>>(game_, setup, first);
  }

  py::object core_of(Batch& batch, int game) const override {
    return C::core_of(dynamic_cast<const typename G::Referee&>(batch.state(game)));
  }

  void give_order(Batch& batch, int game, const Reply& reply) const override {
    const auto choose = [&](const typename G::View& view, typename G::Order& order,
                            Answer& answer) {
      C::read_order(reply.order, view, batch.waiting()[game], order);
      reply.write_to(answer.notes);
    };
    if (auto* own = dynamic_cast<BatchOf<G, Features>*>(&batch)) {
      own->give_answer(game, choose);
    } else {
      dynamic_cast<BatchOf<G, Encoding>&>(batch).give_answer(game, choose);
    }
  }

 private:
  const KnownGame<G>& game_ = known_game<G>();
  /// In the own view, an action does not depend on the options.
  Tensor action_ =
      Features::action(typename G::Referee(game_.options(), G::info().min_players, 0).state());
};

}  // namespace landgrab::python
