// Rebuilds from a replay what one seat was sent.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/recorded_seat.hpp"
#include "replay/replay_reader.hpp"

namespace landgrab {

using TextSink = std::function<void(std::string_view)>;

/// Steps through the turns of a replay in which one seat was asked for an order.
class SeatTurns {
 public:
  /// `replay` must be before its first turn. Throws InputError if the game has no such seat.
  SeatTurns(ReplayReader& replay, int seat);

  /// Moves to the next such turn. Returns false if there is none up to `last_turn`.
  bool next(std::optional<int> last_turn = {});

  int turn() const { return replay_.result().turns; }
  /// The seat's recorded answer in the current turn.
  const Answer& answer() const { return replay_.answers()[seat_]; }
  /// What the seat was sent at the start of the current turn.
  std::string text() const;
  RecordedSeat& protocol() { return *protocol_; }

 private:
  ReplayReader& replay_;
  int seat_;
  std::unique_ptr<RecordedSeat> protocol_;
  Duration last_spent_{};
};

/// Passes `out` the bytes that the seat was sent, up to and including `last_turn`. Tells `warn`, in
/// one line, if the replay lacks something and the bytes may not be exact. `replay` must be before
/// its first turn. Throws InputError.
void write_seat_input(ReplayReader& replay, int seat, std::optional<int> last_turn,
                      const TextSink& out, const TextSink& warn);

}  // namespace landgrab
