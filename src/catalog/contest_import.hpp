#pragma once

#include <cstddef>
#include <string>

#include "match/any_game.hpp"

namespace landgrab {

/// The most text in a log, after any decompression.
inline constexpr std::size_t max_contest_log_bytes = std::size_t{32} << 20;

struct ImportedGame {
  const AnyGame* game = nullptr;
  /// They hold the start cells.
  Settings options;
  /// Its ending is empty if the log stops before the game does.
  Result result;
  /// Whether other start cells agree with the log too.
  bool starts_are_a_guess = false;
};

/// Reads a game of Back to the Code from CodinGame's console text or replay JSON at `log`, checks
/// it against the rules, and only then writes it to `replay`. Throws InputError.
ImportedGame import_contest_game(const std::string& log, const std::string& replay);

}  // namespace landgrab
