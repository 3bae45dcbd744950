#pragma once

#include <string>
#include <vector>

#include "core/simulated_turn.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab {

/// Writes the replay of a game whose orders were given as data, not by running bots. If the game
/// does not reach its end, the replay has no result line, like that of a game that was killed.
class SimulationRecorder {
 public:
  /// Writes the header. Seats beyond `names` are called "seat N". Throws InputError.
  SimulationRecorder(const std::string& path, std::string_view game, const SimulatedTurn& opening,
                     std::vector<std::string> names);

  void add(const SimulatedTurn& turn);

  /// The standing after the last turn.
  const Result& result() const { return result_; }

 private:
  Result result_;
  ReplayWriter writer_;
  PerSeat<AnswerTotals> totals_;
};

}  // namespace landgrab
