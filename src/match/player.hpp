#pragma once

#include <exception>
#include <memory>
#include <optional>

#include "core/bot.hpp"
#include "core/stopwatch.hpp"
#include "match/answer.hpp"

namespace landgrab {

/// The occupant of a seat: a bot in this process, a program, or a person.
template <class G>
class Player {
 public:
  virtual ~Player() = default;

  /// If true, get_ready is called before the first turn, on its own thread and off the clock.
  virtual bool needs_time_to_start() const { return false; }
  virtual void get_ready() {}
  virtual bool wants_history() const = 0;
  /// Whether it reads its views only through the game's protocol.
  virtual bool uses_protocol() const { return false; }
  /// Whether it can lose on time.
  virtual bool is_timed() const { return true; }

  /// Sets the order, or fails the answer. Either way it sets the time spent, which may be past the
  /// limit. After a failure it is not called again.
  virtual void play(const typename G::View& view, Duration limit, typename G::Order& order,
                    Answer& answer) = 0;
  /// Called when the player has failed or the game is over. Must not wait.
  virtual void dismiss() {}
  /// Called once every player has been dismissed. Waits for the player to end, and adds anything
  /// that went wrong with that to its result.
  virtual void finish(PlayerResult& /*result*/) {}
};

/// Whether a bot in this process is timed. Reading the clock takes as long as a quick bot's turn.
enum class Timing { on, off };

template <class G>
class LocalPlayer final : public Player<G> {
 public:
  explicit LocalPlayer(std::unique_ptr<Bot<G>> bot, Timing timing = Timing::on)
      : bot_(std::move(bot)), timing_(timing) {}

  bool wants_history() const override { return bot_->wants_history(); }
  bool is_timed() const override { return timing_ == Timing::on; }

  void play(const typename G::View& view, Duration /*limit*/, typename G::Order& order,
            Answer& answer) override {
    std::optional<Stopwatch> stopwatch;
    if (is_timed()) stopwatch.emplace();
    try {
      bot_->act(view, order, answer.notes);
    } catch (const std::exception& error) {
      answer.fail(Status::crashed, error.what());
    }
    if (stopwatch) answer.spent = stopwatch->elapsed();
  }

 private:
  std::unique_ptr<Bot<G>> bot_;
  Timing timing_;
};

}  // namespace landgrab
