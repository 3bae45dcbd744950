#pragma once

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

struct PlayerResult {
  std::string bot;
  Score score = 0;
  /// From 1. Equal scores share the better rank.
  int rank = 0;
  Status status = Status::ok;
  /// Unless the status is ok: why, and in which turn, the bot stopped playing.
  std::string detail;
  int failed_turn = 0;
  /// The end of what a failed bot wrote to standard error.
  std::string last_stderr;
  /// Errors that the bot reported and survived, and the first of them.
  int errors = 0;
  std::string first_error;
  double think_mean_ms = 0;
  double think_max_ms = 0;
};

struct Result {
  std::string game;
  Seed seed = 0;
  /// Every turn played, those undone by a rewind too.
  int turns = 0;
  /// Empty if the game did not finish.
  std::string ending;
  /// In seat order.
  std::vector<PlayerResult> players;

  /// Sets the scores, and the ranks that follow from them.
  void set_scores(const PerSeat<Score>& scores);

  Json to_json() const;
  /// Throws InputError.
  static Result from_json(const Json& object);
};

}  // namespace landgrab
