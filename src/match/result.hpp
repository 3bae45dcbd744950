#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/json.hpp"
#include "core/random.hpp"
#include "core/seats.hpp"

namespace landgrab {

enum class Status { ok, timeout, crashed, invalid };

std::string_view name_of(Status status);
/// Throws InputError.
Status status_named(std::string_view name);

/// How one seat's game went.
struct PlayerResult {
  static constexpr std::size_t max_stderr_bytes = 2000;
  static constexpr std::size_t max_warnings = 10;

  std::string bot;
  Score score = 0;
  /// From 1. Equal scores share the better rank.
  int rank = 0;
  Status status = Status::ok;
  /// Unless the status is ok: why, and in which turn, the bot stopped playing.
  std::string detail;
  int failed_turn = 0;
  /// The end of the bot's standard error, if it failed or had to be killed after the game.
  std::string last_stderr;
  /// Errors that the bot reported and survived, and the first of them.
  int errors = 0;
  std::string first_error;
  /// The time charged to its clock, per turn.
  double think_mean_ms = 0;
  double think_max_ms = 0;
  /// For an outside bot, per turn: its processor time, and its time spent waiting for a core.
  double cpu_mean_ms = 0;
  double cpu_max_ms = 0;
  double wait_mean_ms = 0;
  double wait_max_ms = 0;
  /// The seat's display name, if it was given one.
  std::string name;
  /// 0 if there was no error, or if its turn was not recorded.
  int first_error_turn = 0;
  /// Things that its author should know, and that did not stop it. Each is one line.
  std::vector<std::string> warnings;
  /// The turns in which a built-in bot's safety clock stopped its search.
  int searches_cut_short = 0;
  /// Whether its timeout is the fault of an overloaded machine, and not of the bot.
  bool starved = false;

  /// The display name, or else the BOT string.
  const std::string& label() const { return name.empty() ? bot : name; }
  /// Adds a warning, unless it is empty, a repeat, or past `max_warnings`.
  void warn(std::string_view warning);
};

struct Result {
  std::string game;
  Seed seed = 0;
  /// All turns played, including those that a rewind undid.
  int turns = 0;
  /// Empty if the game did not finish.
  std::string ending;
  /// In seat order.
  std::vector<PlayerResult> players;

  /// Whether a bot timed out for lack of a core. Such a game should be played again, not scored.
  bool starved() const;

  /// Sets the scores, and the ranks that follow from them.
  void set_scores(const PerSeat<Score>& scores);

  Json to_json() const;
  /// Throws InputError.
  static Result from_json(const Json& object);
};

}  // namespace landgrab
