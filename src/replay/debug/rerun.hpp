#pragma once

#include <functional>
#include <optional>
#include <string>

#include "process/foreground.hpp"
#include "replay/seat_input.hpp"

namespace landgrab {

/// Sends a running bot its turns of a recorded game, and compares its answers with the record.
struct Rerun {
  /// Returns the turn in which the bot stopped answering, if it did.
  std::optional<int> run(ReplayReader& replay, LinePipes& bot) const;

  int seat = 0;
  /// The turn before which `stop` is called. If there is no `stop`, it is the last turn.
  std::optional<int> turn;
  std::function<void()> stop;
  /// Takes each finding, as a line.
  TextSink report;
};

}  // namespace landgrab
