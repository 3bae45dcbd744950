#include <chrono>

#include "bttc_state.hpp"
#include "catalog/catalog.hpp"
#include "core/worker_pool.hpp"
#include "replay/position.hpp"
#include "replay/replay_writer.hpp"
#include "show/text/bots_text.hpp"
#include "voronoi_state.hpp"

namespace landgrab::python {
namespace {

void ask(py::handle bot, const voronoi::View& view, int seat, voronoi::Moves& moves) {
  const auto rows = bot(VoronoiState{view.state}, seat).cast<std::optional<Array<double>>>();
  moves = rows ? moves_from(*rows, view.state, seat) : voronoi::Moves();
}

void ask(py::handle bot, const bttc::View& view, int seat, bttc::Order& order) {
  // Swapping the seats again puts them back, as a Python bot is told its own.
  const bttc::State state = bttc::view_of(view.state, seat).state;
  const auto plain = bot(bttc::Timeline(state), seat).cast<std::optional<PlainOrder>>();
  order = plain ? order_from(*plain) : bttc::Order::towards(view.me().pawn);
}

/// Ends the match at Ctrl-C, or after the turn in which a Python bot raised.
class InterruptCheck final : public Spectator {
 public:
  void turn_played(const PublicState& /*scene*/, int /*turn*/,
                   std::span<const Answer> /*answers*/) override {
    if (raised) std::rethrow_exception(raised);
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return;
    next_look_ = now + std::chrono::milliseconds(50);
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }

  std::exception_ptr raised;

 private:
  std::chrono::steady_clock::time_point next_look_;
};

template <class G>
class PythonBot final : public Bot<G> {
 public:
  PythonBot(py::handle bot, int seat, InterruptCheck& interrupter)
      : bot_(bot), seat_(seat), interrupter_(interrupter) {}

  void act(const typename G::View& view, typename G::Order& order, Notes& /*notes*/) override {
    const py::gil_scoped_acquire gil;
    try {
      ask(bot_, view, seat_, order);
    } catch (const std::exception&) {
      if (!interrupter_.raised) interrupter_.raised = std::current_exception();
      throw;
    }
  }

 private:
  py::handle bot_;
  int seat_;
  InterruptCheck& interrupter_;
};

/// `objects` has None for each seat that its BOT string fills.
template <class G>
std::string play(const std::vector<std::string>& bots, const PerSeat<py::object>& objects,
                 std::string_view options, Seed seed, const std::optional<std::string>& position,
                 const std::optional<std::string>& replay, const LaunchOptions& launch) {
  const KnownGame<G>& game = known_game<G>();
  Fixture fixture{game.options(), seed, bots, available_cores(), launch};
  if (position) Position::from_json(all_games(), parse_json_object(*position)).start(game, fixture);
  fixture.options.set_all(parse_json_object(options));

  InterruptCheck interrupter;
  PerSeat<std::unique_ptr<Bot<G>>> own;
  for (int seat = 0; seat < max_seats; ++seat) {
    if (objects[seat].is_none()) continue;
    own[seat] = std::make_unique<PythonBot<G>>(objects[seat], seat, interrupter);
    fixture.threads = 1;  // So that they run on the caller's thread, where Ctrl-C arrives.
  }
  std::vector<Spectator*> spectators;
  std::optional<ReplayWriter> writer;
  if (replay) spectators.push_back(&writer.emplace(*replay, game.info().name, fixture));
  spectators.push_back(&interrupter);

  const py::gil_scoped_release no_gil;
  Json result = game.play_with(std::move(own), fixture, spectators).to_json();
  result["options"] = fixture.options.to_json();
  return to_line(result);
}

}  // namespace

void bind_match(py::module_& module) {
  py::class_<LaunchOptions>(module, "Launch")
      .def(py::init<std::string, int, bool, std::vector<std::string>, std::optional<double>>());
  module.def("play_voronoi", play<voronoi::Voronoi>);
  module.def("play_bttc", play<bttc::BackToTheCode>);
  module.def("bots", [] { return to_line(bots_json(all_games())); });
  module.def("game", [](std::string_view name) {
    const GameInfo& game = game_named(name).info();
    return py::make_tuple(game.name, game.min_players);
  });
  module.def("check_player_count", [](std::string_view name, std::size_t players) {
    game_named(name).check_player_count(players);
  });
}

}  // namespace landgrab::python
