// Estimates what each of a seat's orders cost. docs/debugging.md explains the method.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/reviewer.hpp"
#include "replay/replay_reader.hpp"
#include "stats/means.hpp"

namespace landgrab {

struct ReviewOptions {
  int seat = 0;
  int first_turn = 1;
  std::optional<int> last_turn;
  int most_mistakes = 5;
  /// Multiplies the number of rollouts.
  double effort = 1;
  Seed seed = 0;
  /// The number of threads never changes the result.
  int threads = 1;
  /// Called with the work done and the work in all, by one thread at a time.
  std::function<void(std::int64_t, std::int64_t)> on_progress;
};

struct Mistake {
  int turn = 0;
  /// From rollouts that had no part in choosing the turn or the better order.
  Estimate cost;
  Explanation explanation;
  /// Turns close by in which the same mistake was made at a lower cost.
  std::vector<int> repeated_in;
};

struct Review {
  struct TurnCost {
    int turn = 0;
    /// A rough estimate, never below 0.
    double cost = 0;
  };

  int seat = 0;
  std::string_view unit;
  /// The worst first.
  std::vector<Mistake> mistakes;
  /// For each turn in which the seat had a choice.
  std::vector<TurnCost> costs;
  std::int64_t rollouts = 0;
};

/// Reads `replay` from its start to its end. Throws InputError.
Review review_game(ReplayReader& replay, const ReviewOptions& options);

}  // namespace landgrab
