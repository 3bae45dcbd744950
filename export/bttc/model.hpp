// The forward model of Back to the Code, exported from landgrab @version@ (MIT licence). It needs
// only the standard library of C++17. Include it before any other header, or paste it at the top of
// your bot:
//
//   int main() {
//     using namespace landgrab::bttc;
//     for (State state; read_round(std::cin, state);) {
//       State next = state;              // A state is a plain value.
//       next.step({{{17, 10}, {0, 0}}});  // One target for each seat.
//       Rollout rollout(next, 1);
//       rollout.play();                  // rollout.state() is now one possible end of the game.
//       std::cout << "17 10" << std::endl;
//     }
//   }

#ifndef LANDGRAB_BTTC_MODEL
#define LANDGRAB_BTTC_MODEL

// clang-format off
#include "bttc_rules.hpp"
#include "bttc/rollout.cpp"
// clang-format on

#endif
