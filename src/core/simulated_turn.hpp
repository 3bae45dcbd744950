#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game.hpp"

namespace landgrab {

/// A Simulation's game after its last step: all that a replay of it records.
struct SimulatedTurn {
  struct Seat {
    /// Whether the referee awaited an order from the seat.
    bool asked = false;
    /// Whether the seat was put out for giving no answer.
    bool timed_out = false;
    /// The rule that its order broke.
    std::optional<std::string> foul;
    std::string message;
    std::string standard_error;
  };

  const PublicState* state = nullptr;
  Settings options;
  int players = 0;
  PerSeat<Seat> seats;
  /// Empty while the game goes on.
  std::string_view ending;
};

}  // namespace landgrab
