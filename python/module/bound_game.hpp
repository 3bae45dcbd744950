// What the module knows about a game. Each game's file in games/ calls `bind_game`.

#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bindings.hpp"
#include "bound_features.hpp"
#include "catalog/catalog.hpp"
#include "core/error.hpp"
#include "learn/recording.hpp"
#include "match/bot_program.hpp"

namespace landgrab::python {

/// Throws the exception of a pending signal, such as Ctrl-C. Only the main thread sees one.
void raise_if_interrupted();

/// Ends a match at Ctrl-C, or after the turn in which a Python bot raised an exception.
class InterruptCheck final : public Spectator {
 public:
  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;

  std::exception_ptr raised;
  /// Called every 50 ms or so. It throws to end the match.
  std::function<void()> check = raise_if_interrupted;

 private:
  std::chrono::steady_clock::time_point next_check_;
};

/// One game's functions, for code that does not know which game it is.
class BoundGame {
 public:
  virtual ~BoundGame() = default;

  virtual const AnyGame& rules() const = 0;
  /// `bots` has a Python bot for each seat, or None where the fixture's BOT string fills the seat.
  virtual Result play(Fixture fixture, const std::vector<py::object>& bots,
                      Spectators spectators) const = 0;
  /// As `play`, for samples of the seats that are `wanted`. `with_searches` is for seats that
  /// all have the grandmaster. `check` raises to abandon the game.
  virtual std::unique_ptr<Recording> record(Fixture fixture, const std::vector<py::object>& bots,
                                            const PerSeat<bool>& wanted, bool with_searches,
                                            const py::function& check) const = 0;
  /// Lets a Python bot play one game on this process's standard streams.
  virtual void play_as_program(py::handle bot) const = 0;
  /// Throws InputError if the game has none.
  virtual const BoundFeatures& features() const = 0;
};

/// Makes the game known to `_core.game`.
void add_game(std::unique_ptr<BoundGame> game);

/// How a game's values cross to Python. `Game` is the game's type, and the "plain" form of an order
/// is whatever the game's file in landgrab/_games/ makes of a bot's answer. BoundFeaturesOf lists
/// the further members that landgrab.learn needs.
template <class C>
concept Conversions = requires(const typename C::Game::View& view, int seat, py::handle plain,
                               typename C::Game::Order& order) {
  /// A copy of the state that the seat sees, as an object of a class that the game has bound.
  { C::state_of(view, seat) } -> std::convertible_to<py::object>;
  /// Throws InputError.
  C::read_order(plain, view, seat, order);
};

/// A Python function of a state and a seat. It returns the parts of a Reply.
template <Conversions C>
class PythonBot final : public Bot<typename C::Game> {
 public:
  using G = typename C::Game;

  /// An exception from the function is also kept in `raised`, unless one is there already.
  PythonBot(py::handle function, int seat, std::exception_ptr& raised)
      : function_(function), seat_(seat), raised_(raised) {}

  void act(const typename G::View& view, typename G::Order& order, Notes& notes) override {
    // A program learns its seat from the view. Where the view has none, its seat is always 0.
    if constexpr (requires { view.seat; }) seat_ = view.seat;
    const py::gil_scoped_acquire gil;
    try {
      const Reply reply(function_(C::state_of(view, seat_), seat_));
      C::read_order(reply.order, view, seat_, order);
      reply.write_to(notes);
    } catch (const std::exception&) {
      if (!raised_) raised_ = std::current_exception();
      throw;
    }
  }

 private:
  py::handle function_;
  int seat_;
  std::exception_ptr& raised_;
};

template <Conversions C>
class BoundGameOf final : public BoundGame {
 public:
  using G = typename C::Game;

  const AnyGame& rules() const override { return game_; }

  Result play(Fixture fixture, const std::vector<py::object>& bots,
              Spectators given) const override {
    InterruptCheck interrupts;
    PerSeat<std::unique_ptr<Bot<G>>> own;
    for (int seat = 0; seat < std::ssize(bots); ++seat) {
      if (bots[seat].is_none()) continue;
      own.at(seat) = std::make_unique<PythonBot<C>>(bots[seat], seat, interrupts.raised);
      fixture.threads = 1;  // Python bots must run on the caller's thread, where Ctrl-C arrives.
    }
    std::vector<Spectator*> spectators(given.begin(), given.end());
    spectators.push_back(&interrupts);
    fixture.launch.check_cancelled = raise_if_interrupted;

    const py::gil_scoped_release no_gil;
    return game_.play_with(std::move(own), fixture, spectators);
  }

  std::unique_ptr<Recording> record(Fixture fixture, const std::vector<py::object>& bots,
                                    const PerSeat<bool>& wanted, bool with_searches,
                                    const py::function& check) const override {
    features();  // Throws if the game has none.
    InterruptCheck interrupts;
    fixture.threads = 1;
    fixture.launch.check_cancelled = interrupts.check = [&check] {
      raise_if_interrupted();
      const py::gil_scoped_acquire gil;
      check();
    };
    const std::array<Spectator*, 1> spectators{&interrupts};

    const py::gil_scoped_release no_gil;
    Players<G> players;
    PerSeat<const Bot<G>*> searchers{};
    for (int seat = 0; seat < std::ssize(fixture.bots); ++seat) {
      std::unique_ptr<Bot<G>> bot;
      if (!bots.at(seat).is_none()) {
        bot = std::make_unique<PythonBot<C>>(bots[seat], seat, interrupts.raised);
      } else if (with_searches && wanted[seat]) {
        bot = game_.built_in(fixture.bots[seat], fixture.seat_seed(seat));
        searchers[seat] = bot.get();
      }
      players.push_back(bot ? std::make_unique<LocalPlayer<G>>(std::move(bot))
                            : game_.player(fixture, seat));
    }
    std::vector<float> searches;
    const auto on_row = [&](int seat, [[maybe_unused]] const typename G::Order& order) {
      if (searchers[seat] == nullptr) return;
      if constexpr (requires { C::add_search(*searchers[seat], order, searches); }) {
        C::add_search(*searchers[seat], order, searches);
      } else {
        throw InputError("the search of {}'s grandmaster has no policy", G::info().name);
      }
    };
    std::unique_ptr<Recording> recording;
    if constexpr (requires { typename C::Features; }) {
      recording = std::make_unique<RecordingOf<G, typename C::Features>>(
          fixture, std::move(players), spectators, wanted, on_row);
      recording->searches = std::move(searches);
    }
    return recording;
  }

  void play_as_program(py::handle bot) const override {
    std::exception_ptr raised;
    PythonBot<C> player(bot, 0, raised);
    const py::gil_scoped_release no_gil;
    play_on_standard_streams<G>(player);
  }

  const BoundFeatures& features() const override {
    if constexpr (requires { typename C::Features; }) {
      static const BoundFeaturesOf<C> features;
      return features;
    } else {
      throw InputError("{} has no observations for learning", G::info().name);
    }
  }

 private:
  const KnownGame<G>& game_ = known_game<G>();
};

template <Conversions C>
void bind_game() {
  add_game(std::make_unique<BoundGameOf<C>>());
}

}  // namespace landgrab::python
