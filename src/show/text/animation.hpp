#pragma once

#include <chrono>
#include <optional>

#include "match/fixture.hpp"
#include "match/spectator.hpp"
#include "process/interrupt_watch.hpp"

namespace landgrab {

/// Draws a game on the terminal's alternate screen as it is played, and slows the game down to
/// the given number of turns a second.
class Animation final : public Spectator {
 public:
  /// Throws InputError unless standard output is a terminal that can redraw.
  Animation(const GameInfo& game, const Fixture& fixture, int turns_a_second);
  ~Animation() override;
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  bool reads_notes() const override { return true; }
  void started(const PublicState& state) override;
  void turn_played(const PublicState& state, int turn, std::span<const Answer> answers) override;
  void finished(const PublicState& state, const Result& result) override;

 private:
  using Clock = std::chrono::steady_clock;

  void draw(const PublicState& state, int turn) const;
  void leave_screen();

  const GameInfo& game_;
  std::vector<std::string> bots_;
  /// Each seat's failure, or else its last message.
  PerSeat<std::string> remarks_;
  Duration pause_;
  Clock::time_point due_;
  Clock::time_point drawn_;
  /// Set while the alternate screen is in use.
  std::optional<InterruptWatch> watch_;
};

}  // namespace landgrab
