#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "core/game.hpp"
#include "match/fixture.hpp"

namespace landgrab {

struct EpisodeSetup {
  Fixture fixture;
  int learner = 0;
  /// The seats that the caller plays, whose entries in the fixture are only names. The learner's
  /// seat is always one of them.
  PerSeat<bool> caller_plays{};
  /// Where to record the game.
  std::optional<std::string> replay;
};

/// One game for a learner. It plays the bots' turns, and pauses whenever the caller has to move.
/// Only outside bots are on the clock. If an opponent fails, the episode ends with that turn.
class Episode {
 public:
  virtual ~Episode() = default;

  /// Plays on until a seat of the caller's has to move, or the episode ends. The first call starts
  /// the bots, and throws InputError if the setup is bad. It does nothing while a move is awaited.
  virtual void advance() = 0;

  // These answer for the waiting seat.

  /// Each number must be in the range of the game's `Features::action`.
  virtual void give_action(std::span<const std::int64_t> action) = 0;
  /// Reports that the seat's bot has crashed.
  virtual void give_failure(std::string detail) = 0;

  // These need a first call of `advance`, and otherwise throw std::bad_optional_access.

  /// Fills one block of memory for each array of the game's `Features::observation`.
  virtual void observe(int seat, std::span<void* const> arrays) const = 0;
  virtual const PublicState& state() const = 0;

  const EpisodeSetup& setup() const { return setup_; }
  /// The seat that has to move, or `nobody`.
  int waiting_seat() const { return waiting_seat_; }
  /// Whether the game has ended by its rules.
  bool terminated() const { return terminated_; }
  /// Whether it was stopped early, because an opponent failed.
  bool truncated() const { return truncated_; }
  /// Which opponent failed first, and why. Empty if none has.
  const std::string& failure() const { return failure_; }

 protected:
  explicit Episode(EpisodeSetup setup) : setup_(std::move(setup)) {}

  EpisodeSetup setup_;
  int waiting_seat_ = nobody;
  bool terminated_ = false;
  bool truncated_ = false;
  std::string failure_;
};

}  // namespace landgrab
