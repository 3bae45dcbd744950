#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bttc/import/contest_log.hpp"

namespace landgrab::bttc {

/// A game from CodinGame that has been played through our rules and agrees with its log.
struct ContestGame {
  /// What one seat did in one turn.
  struct Answer {
    /// Empty for a seat that timed out or was already out.
    std::optional<std::string> line;
    std::string standard_error;
    /// Set if CodinGame's referee refused the line.
    std::optional<std::string> foul;
  };

  /// Works out the start cells, and checks every round number, cell and score in the log. Throws
  /// an InputError that names the line or frame of the first disagreement.
  static ContestGame from_log(const ContestLog& log);

  std::vector<std::string> players;
  std::vector<Cell> starts;
  /// Whether other start cells, no less likely, agree with the log too.
  bool starts_are_a_guess = false;
  std::vector<PerSeat<Answer>> turns;
};

}  // namespace landgrab::bttc
