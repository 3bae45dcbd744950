// The grandmaster, a bot for CodinGame's Back to the Code, exported from landgrab @version@ (MIT
// licence). It compiles as C++17 or C++20, with or without -O. `main` is at the end. Comments and
// spacing were left out to save room: each part names its source file, which has them.

#define NDEBUG

// clang-format off
#include "bttc_rules.hpp"
#include "search/network.cpp"
#include "search/network_kernel.cpp"
#include "bots/bttc/round_history.cpp"
#include "bots/bttc/grandmaster/prospects.cpp"
#include "bots/bttc/grandmaster/inputs.cpp"
#include "bots/bttc/grandmaster/evaluator.cpp"
#include "bots/bttc/grandmaster/search.cpp"
#include "bots/bttc/grandmaster/strategy.cpp"
// clang-format on

#include <chrono>
#include <iostream>

// The milliseconds after which a round's search stops. CodinGame allows 100.
#ifndef STOP_MS
#define STOP_MS 80
#endif

const char* const weights = R"(@weights@)";

int main() {
  using namespace landgrab::bttc;
  using Clock = std::chrono::steady_clock;
  std::ios::sync_with_stdio(false);
  std::istringstream text(weights);
  const landgrab::Network network(text.ignore(100, '\n'));
  Grandmaster grandmaster(network, 1);
  for (State state; read_round(std::cin, state);) {
    const Clock::time_point stop = Clock::now() + std::chrono::milliseconds(STOP_MS);
    // The budget is more than a round has time for.
    const auto decision = grandmaster.decide(state, 32768, [&] { return Clock::now() > stop; });
    if (decision.rewind > 0) {
      std::cout << "BACK " << decision.rewind << std::endl;
    } else {
      std::cout << decision.target.x << ' ' << decision.target.y << ' '
                << grandmaster.search().evaluations() << " evaluations" << std::endl;
    }
  }
}
