#pragma once

#include <exception>
#include <memory>

#include "core/bot.hpp"
#include "core/stopwatch.hpp"
#include "match/answer.hpp"

namespace landgrab {

/// Whoever fills a seat: a bot in this process, or a program.
template <class G>
class Player {
 public:
  virtual ~Player() = default;

  /// If so, get_ready is called before the first turn, on a thread of its own and no turn's clock.
  virtual bool needs_time_to_start() const { return false; }
  virtual void get_ready() {}
  virtual bool wants_history() const = 0;

  /// Sets the order, or fails the answer. Either way it sets the time spent, which may be past the
  /// limit. After a failure it is not called again.
  virtual void play(const typename G::View& view, Duration limit, typename G::Order& order,
                    Answer& answer) = 0;
  /// The player has failed or the game is over, and it may free what it holds.
  virtual void dismiss() {}
};

template <class G>
class LocalPlayer final : public Player<G> {
 public:
  explicit LocalPlayer(std::unique_ptr<Bot<G>> bot) : bot_(std::move(bot)) {}

  bool wants_history() const override { return bot_->wants_history(); }

  void play(const typename G::View& view, Duration /*limit*/, typename G::Order& order,
            Answer& answer) override {
    const Stopwatch stopwatch;
    try {
      bot_->act(view, order, answer.notes);
    } catch (const std::exception& error) {
      answer.fail(Status::crashed, error.what());
    }
    answer.spent = stopwatch.elapsed();
  }

 private:
  std::unique_ptr<Bot<G>> bot_;
};

}  // namespace landgrab
