#include "bots/bttc/grandmaster/grandmaster.hpp"

#include <fmt/format.h>

#include <chrono>

#include "core/stopwatch.hpp"
#include "search/weights_file.hpp"

namespace landgrab::bttc {

GrandmasterBot::GrandmasterBot(const Settings& settings, Seed seed)
    : network_(grandmaster_network(settings.file("weights"))),
      strategy_(*network_, seed, settings.integer("back") == 1),
      budget_(settings.integer("budget")),
      stop_(std::chrono::milliseconds(settings.integer("stop_ms"))) {}

void GrandmasterBot::act(const View& view, Order& order, Notes& notes) {
  const State& state = view.state;
  const Stopwatch stopwatch;
  bool cut_short = false;
  const Grandmaster::Decision decision = strategy_.decide(state, budget_, [&] {
    cut_short = cut_short || stopwatch.elapsed() > stop_;
    return cut_short;
  });
  notes.search_cut_short = cut_short;
  order = decision.rewind > 0 ? Order::back(decision.rewind) : Order::towards(decision.target);

  if (!notes.wanted || order.goes_back) return;
  const PerSeat<Path> paths = search().likeliest_paths();
  for (int seat = 1; seat < state.seats; ++seat) {
    const Player& rival = state.players[seat];
    if (rival.alive) draw_path(rival.pawn, paths[seat], notes, "grey");
  }
  draw_path(view.me().pawn, paths[0], notes);
  notes.say(fmt::format("{:.0f}% to win, {} evaluations", 100 * search().worth(0).chance,
                        search().evaluations()));
}

std::shared_ptr<const Network> grandmaster_network(const std::string& path) {
  if (!path.empty()) return read_weights(path, "bttc");
  static const std::shared_ptr<const Network> built_in = parse_weights(
#include "bttc_weights.inc"
      , "bttc");
  return built_in;
}

BotRecipe<BackToTheCode> grandmaster_bot() {
  return recipe_for<BackToTheCode, GrandmasterBot>(
      {"grandmaster",
       "searches with a network trained by self-play, for first place",
       {Parameter::integer("budget", 4096, 1, 1'000'000, "evaluations of the network in a round"),
        Parameter::integer("stop_ms", 85, 1, 1'000'000,
                           "the processor time at which a round's search stops"),
        Parameter::integer("back", 1, 0, 1, "1 lets it go BACK"),
        Parameter::file("weights", "a network to use in place of the built-in one")},
       3});
}

}  // namespace landgrab::bttc
