#pragma once

#include <string>

#include "core/notes.hpp"
#include "core/seats.hpp"
#include "match/result.hpp"

namespace landgrab {

/// All that came from one seat in one turn, but for its order.
struct Answer {
  /// False for a seat that was out, or had nothing to order.
  bool asked = false;
  Duration spent{};
  Status status = Status::ok;
  std::string detail;
  Notes notes;

  void fail(Status why, std::string explanation) {
    status = why;
    detail = std::move(explanation);
  }

  /// A seat of a replay's turn.
  Json to_json() const;

  void clear() {
    asked = false;
    spent = {};
    status = Status::ok;
    notes.clear();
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
  int answers_ = 0;
  std::string recent_log_;
};

}  // namespace landgrab
