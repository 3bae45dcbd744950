#include "catalog/self_benchmark.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "catalog/catalog.hpp"
#include "core/instruction_set.hpp"
#include "core/text.hpp"
#include "voronoi/territory.hpp"

namespace landgrab {
namespace {

/// Microseconds a step, in the quickest of several passes. `pass` returns the steps it made.
template <class Pass>
double best_time(Pass pass) {
  double best = INFINITY;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    const int steps = pass();
    best = std::min(best, 1000 * in_milliseconds(std::chrono::steady_clock::now() - start) / steps);
  }
  return best;
}

/// Each army is strewn over its own quarter of the board.
double time_territory(int units) {
  const voronoi::Rules rules;
  Random random(units);
  voronoi::Armies armies;
  for (int index = 0; index < units; ++index) {
    const int seat = index % voronoi::seats;
    const auto near = [&](int home) { return random.uniform(0, 50) + (home == 0 ? 0 : 49); };
    armies[seat].push_back({index, near(rules.home(seat).x), near(rules.home(seat).y)});
  }
  voronoi::Territory territory;
  return best_time([&] {
    constexpr int surveys = 2000;
    for (int survey = 0; survey < surveys; ++survey) territory.survey(armies, rules);
    return surveys;
  });
}

class SignatureRecorder final : public Spectator {
 public:
  void turn_played(const PublicState& state, int /*turn*/,
                   std::span<const Answer> /*answers*/) override {
    signature = checksum(fmt::format("{} {}", signature, fmt::join(state.scores(), " ")));
  }

  std::uint32_t signature = 0;
};

struct Series {
  std::string_view game;
  std::string_view options;
  std::vector<std::string> bots;
  int games = 0;

  int play(Spectators spectators) const {
    const AnyGame& rules = game_named(game);
    Fixture fixture{rules.options().set_list(options), 0, bots};
    int turns = 0;
    for (; fixture.seed < games; ++fixture.seed) turns += rules.play(fixture, spectators).turns;
    return turns;
  }
};

}  // namespace

SelfBenchmark SelfBenchmark::run() {
  SelfBenchmark benchmark;
  benchmark.instruction_set = instruction_sets().front().name;
  for (const int units : {80, 400, 2000}) {
    benchmark.figures.push_back(
        {fmt::format("a territory map of {} units", units), time_territory(units)});
  }
  const std::vector<Series> all_series{
      {"voronoi", "days=2000,spawn=20", {"random", "random", "random", "random"}, 2},
      {"voronoi", "days=300,rules=2022", {"fan:reach=0.7", "random", "fan", "idle"}, 5},
      {"bttc", "start=symmetric", {"nearest", "random"}, 100},
      {"bttc", "start=same", {"nearest", "random", "nearest", "random"}, 100},
  };
  SignatureRecorder signer;
  for (const Series& series : all_series) {
    series.play(std::array<Spectator*, 1>{&signer});
    benchmark.figures.push_back(
        {fmt::format("a {} {}: {}; {}", series.game, game_named(series.game).info().turn,
                     fmt::join(series.bots, " "), series.options),
         best_time([&] { return series.play({}); })});
  }
  benchmark.signature = signer.signature;
  return benchmark;
}

}  // namespace landgrab
