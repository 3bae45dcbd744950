#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utility>

#include "bttc/rollout.hpp"
#include "bttc/start.hpp"
#include "comparison.hpp"
#include "core/instruction_set.hpp"
#include "support/play_round.hpp"
#include "support/recorded.hpp"
#include "support/slow_bttc.hpp"

namespace landgrab::bench {
namespace {

/// Whole games from parsed orders, with setting up, history and the endings.
template <class Engine, class Play>
void time_rounds(benchmark::State& state, const std::vector<recorded::BttcGame>& games, Play play) {
  std::int64_t rounds = 0;
  while (state.KeepRunning()) {
    for (const auto& game : games) {
      Engine engine(game.starts);
      for (const auto& orders : game.rounds) std::invoke(play, engine, orders);
      benchmark::DoNotOptimize(engine.ending());
      rounds += std::ssize(game.rounds);
    }
  }
  state.SetItemsProcessed(rounds);
}

/// Whole games of four players, from the opening.
void time_rollouts(benchmark::State& state, bool bit_instructions) {
  const std::vector<InstructionSet> sets = instruction_sets();
  const ForcedInstructionSet forced(bit_instructions ? sets.front() : sets.back());
  Random random(1);
  while (state.KeepRunning()) {
    const auto starts = bttc::draw_starts(bttc::StartMode::symmetric, max_seats, random);
    bttc::Rollout rollout(bttc::State::opening(starts), static_cast<Seed>(random.next()));
    rollout.play();
    benchmark::DoNotOptimize(rollout.state().round);
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void add_bttc_benchmarks() {
  std::vector<recorded::BttcGame> games;
  for (const int number : {1, 2, 3}) {
    games.push_back(
        recorded::bttc_game(recorded::read(fmt::format("bttc/contest-{}.jsonl.gz", number))));
  }
  measure("bttc round", [=](benchmark::State& state) {
    time_rounds<bttc::Timeline>(state, games, bttc::play_round);
  });
  measure("bttc round, slow twin", [=](benchmark::State& state) {
    time_rounds<slow::BackToTheCode>(state, games, &slow::BackToTheCode::play);
  });
  compare("bttc round", "bttc round, slow twin");
  measure("bttc rollout", [](benchmark::State& state) { time_rollouts(state, true); });
  measure("bttc rollout, portable", [](benchmark::State& state) { time_rollouts(state, false); });
  compare("bttc rollout", "bttc rollout, portable");
}

}  // namespace landgrab::bench
