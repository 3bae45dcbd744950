#pragma once

#include <span>

#include "core/game.hpp"
#include "match/answer.hpp"
#include "match/result.hpp"

namespace landgrab {

/// Follows a match as it is played. An exception thrown here abandons the match.
class Spectator {
 public:
  virtual ~Spectator() = default;

  /// Whether bots should bother to draw.
  virtual bool reads_notes() const { return false; }

  virtual void started(const PublicState& /*state*/) {}
  /// Turns count from 1. The answers are in seat order.
  virtual void turn_played(const PublicState& /*state*/, int /*turn*/,
                           std::span<const Answer> /*answers*/) {}
  virtual void finished(const PublicState& /*state*/, const Result& /*result*/) {}
};

using Spectators = std::span<Spectator* const>;

}  // namespace landgrab
