#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/json.hpp"
#include "core/seats.hpp"

namespace landgrab {

/// The referee's side of one seat's protocol, driven by a replay instead of a running game. It
/// rebuilds what the seat was sent, and compares a bot's answers with the recorded orders.
/// Every function throws InputError for a damaged record, or a line that breaks the protocol.
class RecordedSeat {
 public:
  virtual ~RecordedSeat() = default;

  virtual std::string greeting() const = 0;
  /// The answer to the greeting that is assumed where a replay does not have it. Empty if the
  /// protocol has no such answer.
  virtual std::string usual_greeting_answer(bool is_class_player) const = 0;
  virtual void read_greeting_answer(std::string_view line) = 0;

  /// Takes the record of the next turn.
  virtual void begin_turn(const Json& record) = 0;
  /// What the seat was sent at the start of that turn. Without `time_left`, the clock reading is
  /// worked out from the times that were passed to `charge`.
  virtual std::string turn_text(std::optional<Duration> time_left) const = 0;
  virtual void charge(Duration spent) = 0;

  struct Response {
    /// If the line was a question: the referee's reply.
    std::string reply;
    /// If it was an order: how it differs from the recorded one, or empty if it does not.
    std::string difference;
  };
  virtual Response read_answer(std::string_view line) = 0;
};

}  // namespace landgrab
