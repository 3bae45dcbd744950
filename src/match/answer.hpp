#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/notes.hpp"
#include "core/seats.hpp"
#include "match/result.hpp"

namespace landgrab {

/// What is recorded of an outside bot's turn, and not of a built-in bot's.
struct ProcessTurn {
  /// The time that the bot had for the turn.
  Duration limit{};
  /// The processor time of all its threads and child processes.
  Duration cpu{};
  /// The time that it spent waiting for a core, which is not part of `Answer::spent`.
  Duration core_wait{};
  /// Whether it timed out only because it waited for a core longer than is forgiven.
  bool starved = false;
  /// Its lines that were not orders and that decide what it is sent: the answer to the greeting,
  /// in its first turn, and any questions.
  std::vector<std::string> requests;
};

/// Everything that came from one seat in one turn, except its order.
struct Answer {
  /// False for a seat that was out, or had nothing to order.
  bool asked = false;
  /// The time that is charged to the seat's clock.
  Duration spent{};
  Status status = Status::ok;
  std::string detail;
  Notes notes;
  std::optional<ProcessTurn> process;

  void fail(Status why, std::string explanation) {
    status = why;
    detail = std::move(explanation);
  }

  /// One entry of "seats" in a replay's turn.
  Json to_json() const;
  /// Throws InputError.
  static Answer from_json(const Json& object);

  void clear() {
    asked = false;
    spent = {};
    status = Status::ok;
    notes.clear();
    process.reset();
  }
};

/// The detail of a timeout.
std::string too_late(Duration limit);

/// Sums up one seat's answers over a game.
class AnswerTotals {
 public:
  void add(int turn, const Answer& answer, PlayerResult& player);

 private:
  Duration spent_{};
  Duration cpu_{};
  Duration core_wait_{};
  int answers_ = 0;
  std::string recent_log_;
};

}  // namespace landgrab
