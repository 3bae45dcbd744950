// The grandmaster, a bot for CodinGame's Back to the Code, exported from landgrab @version@ (MIT
// licence). It compiles as C++17 or C++20, with or without -O. `main` is at the end. The
// comments were left out to save space: each part names its source file, which has them.

#define NDEBUG

// clang-format off
#include "bttc_model.hpp"
#include "bots/bttc/reach.cpp"
#include "bots/bttc/round_history.cpp"
#include "bots/bttc/champion/route.cpp"
#include "bots/bttc/champion/forecast.cpp"
#include "bots/bttc/champion/planner.cpp"
#include "bots/bttc/champion/opponent_model.cpp"
#include "bots/bttc/champion/rival_predictor.cpp"
#include "bots/bttc/grandmaster/value.cpp"
#include "bots/bttc/grandmaster/plan_race.cpp"
#include "bots/bttc/grandmaster/proposer.cpp"
#include "bots/bttc/grandmaster/strategy.cpp"
// clang-format on

#include <chrono>
#include <iostream>

// The milliseconds after which a round's search stops. CodinGame allows 100.
#ifndef STOP_MS
#define STOP_MS 85
#endif

int main() {
  using namespace landgrab::bttc;
  using Clock = std::chrono::steady_clock;
  std::ios::sync_with_stdio(false);
  Grandmaster grandmaster(1);
  double budget = 256;
  for (State state; read_round(std::cin, state);) {
    const Clock::time_point start = Clock::now();
    const auto elapsed = [&] {
      return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    };
    const Grandmaster::Decision decision =
        grandmaster.decide(state, static_cast<int>(budget), [&] { return elapsed() > STOP_MS; });
    if (decision.rewind > 0) {
      std::cout << "BACK " << decision.rewind << std::endl;
    } else {
      std::cout << decision.target.x << ' ' << decision.target.y << ' ' << decision.rollouts
                << " rollouts" << std::endl;
    }

    // Fit the budget to this machine, so that a full search takes four fifths of the time. A round
    // whose choice was clear says nothing about that.
    const double change = 0.8 * STOP_MS / elapsed();
    if (change < 1 || decision.rollouts > 0.9 * budget) {
      budget = std::clamp(budget * std::clamp(change, 0.7, 1.5), 16.0, 100'000.0);
    }
  }
}
