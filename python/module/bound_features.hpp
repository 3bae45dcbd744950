// What the module knows about a game that has Features, for landgrab.learn.

#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "bindings.hpp"
#include "catalog/catalog.hpp"
#include "learn/batch_of.hpp"
#include "learn/episode_of.hpp"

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

  virtual Tensor action() const = 0;
  virtual std::vector<Tensor> observation_of(const Fixture& fixture) const = 0;
  virtual std::vector<Tensor> observation_of(py::handle core) const = 0;
  virtual void observe(py::handle core, int seat, std::span<void* const> arrays) const = 0;
  /// Returns the plain order.
  virtual py::object decode(py::handle core, int seat,
                            std::span<const std::int64_t> action) const = 0;
  virtual void encode(py::handle core, int seat, py::handle plain,
                      std::span<std::int64_t> action) const = 0;

  virtual std::unique_ptr<Batch> make_batch(const BatchSetup& setup) const = 0;
  virtual std::unique_ptr<Episode> make_episode(EpisodeSetup setup) const = 0;
  // These take an episode from make_episode.
  virtual py::object core_of(const Episode& episode) const = 0;
  virtual void give_order(Episode& episode, const Reply& reply) const = 0;
};

/// Besides the members of Conversions, C has these:
/// - `Features`, which meets FeaturesOf;
/// - `state_in(core)`, which returns the state that those take;
/// - `core_of(referee)`;
/// - `order_in(plain, state, seat)` and `plain_of(order)`, which convert orders.
template <class C>
class BoundFeaturesOf final : public BoundFeatures {
 public:
  using G = typename C::Game;
  using Features = typename C::Features;
  using GameEpisode = EpisodeOf<G, Features>;

  Tensor action() const override { return Features::action(); }

  std::vector<Tensor> observation_of(const Fixture& fixture) const override {
    return Features::observation(referee_for<G>(fixture).state());
  }

  std::vector<Tensor> observation_of(py::handle core) const override {
    return Features::observation(C::state_in(core));
  }

  void observe(py::handle core, int seat, std::span<void* const> arrays) const override {
    Features::observe(C::state_in(core), seat, arrays);
  }

  py::object decode(py::handle core, int seat,
                    std::span<const std::int64_t> action) const override {
    typename G::Order order{};
    Features::decode(C::state_in(core), seat, action, order);
    return C::plain_of(order);
  }

  void encode(py::handle core, int seat, py::handle plain,
              std::span<std::int64_t> action) const override {
    const auto& state = C::state_in(core);
    Features::encode(state, seat, C::order_in(plain, state, seat), action);
  }

  std::unique_ptr<Batch> make_batch(const BatchSetup& setup) const override {
    game_.check_player_count(setup.bots.size());
    std::vector<BotMaker<G>> makers;
    for (const auto& bot : setup.bots) {
      BotMaker<G>& maker = makers.emplace_back();
      if (bot) maker = [this, name = *bot](Seed seed) { return game_.built_in(name, seed); };
    }
    return std::make_unique<BatchOf<G, typename C::Encoding>>(setup, std::move(makers));
  }

  std::unique_ptr<Episode> make_episode(EpisodeSetup setup) const override {
    return std::make_unique<GameEpisode>(game_, std::move(setup));
  }

  py::object core_of(const Episode& episode) const override {
    return C::core_of(dynamic_cast<const GameEpisode&>(episode).referee());
  }

  void give_order(Episode& episode, const Reply& reply) const override {
    dynamic_cast<GameEpisode&>(episode).give_order(
        [&](const typename G::View& view, typename G::Order& order, Notes& notes) {
          C::read_order(reply.order, view, episode.waiting_seat(), order);
          reply.write_to(notes);
        });
  }

 private:
  const KnownGame<G>& game_ = known_game<G>();
};

}  // namespace landgrab::python
