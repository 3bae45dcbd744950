// Reads what other people's referees print. docs/other-games.md describes both protocols. Each
// function throws an InputError that says what is wrong with the text.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/random.hpp"
#include "core/seats.hpp"

namespace landgrab::custom {

/// The whole output of a referee that starts the bots itself.
struct PrintedResult {
  /// Never negative.
  PerSeat<Score> scores{};
  PerSeat<bool> failed{};
  /// The seed that the referee says it used.
  std::optional<Seed> seed;
  /// Whether the scores tell only who won, so that different games may well have the same.
  bool only_ranks = false;
};

PrintedResult read_printed_result(std::string_view output, int players);

/// A line that begins with ###, in the relay protocol.
struct Directive {
  enum class Kind { input, output, error, end };

  Kind kind = Kind::end;
  int seat = 0;
  /// For `output`: how many lines the seat owes.
  int lines = 0;
  /// For `error`.
  std::string reason;
  /// For `end`. Lower is better.
  PerSeat<int> places{};
};

inline bool is_directive(std::string_view line) { return line.starts_with("###"); }
Directive read_directive(std::string_view line, int players);

/// Two points for each seat with a worse place, and one for each other with the same.
PerSeat<Score> scores_of_places(const PerSeat<int>& places, int players);

}  // namespace landgrab::custom
