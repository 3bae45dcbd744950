// Back to the Code's part of a position file. docs/positions.md describes it.

#pragma once

#include <vector>

#include "bttc/timeline.hpp"
#include "core/json.hpp"

namespace landgrab::bttc {

/// The present round of a game, with the earlier rounds to which a BACK can return.
struct History {
  /// Throws InputError unless a game can go on from the position.
  static History from_json(const Json& position);

  /// The position's own keys. They leave out the rounds that no remaining BACK can reach.
  Json to_json() const;
  Timeline timeline() const;

  /// Consecutive rounds, each as it began. The last is the present one.
  std::vector<State> rounds;
  /// How many rounds in a row have passed with no step and no BACK.
  int still_rounds = 0;
};

}  // namespace landgrab::bttc
