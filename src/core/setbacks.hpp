// A setback is something that a seat lost during a game, such as a unit or a loop. Each game names
// the causes and counts them; a report sums them over many games.

#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "core/seats.hpp"

namespace landgrab {

class PublicState;

/// A game is split into three phases. Each game says where they begin.
inline constexpr std::array<std::string_view, 3> phase_names{"early", "middle", "late"};

/// The phase in which `done` of `total` steps lie behind.
constexpr int phase_at(int done, int total) {
  constexpr int phases = phase_names.size();
  return done >= total ? phases - 1 : done * phases / total;
}

/// One game's setbacks: `counts[cause][seat][phase]`.
using SetbackCounts = std::vector<PerSeat<std::array<int, phase_names.size()>>>;

/// Follows the one referee that it was made for.
class SetbackCounter {
 public:
  virtual ~SetbackCounter() = default;
  /// Adds the setbacks of the turn that has just ended.
  virtual void count_turn(SetbackCounts& counts) = 0;
};

struct SetbackRules {
  struct Cause {
    /// The key in databases and JSON.
    std::string_view name;
    /// What is counted, as a heading: "units cut off".
    std::string_view title;
  };

  std::vector<Cause> causes;
  /// What the phases are: "thirds of the days".
  std::string_view phases;
  /// `referee` is the game's own, before its first turn, and must outlive the counter.
  std::unique_ptr<SetbackCounter> (*counter)(const PublicState& referee) = nullptr;
};

}  // namespace landgrab
