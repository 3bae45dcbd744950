#pragma once

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <vector>

#include "core/error.hpp"
#include "core/game.hpp"
#include "core/worker_pool.hpp"
#include "match/fixture.hpp"
#include "match/player.hpp"
#include "match/seat_clock.hpp"
#include "match/spectator.hpp"

namespace landgrab {

template <class G>
using Players = std::vector<std::unique_ptr<Player<G>>>;

/// Throws InputError if the options or the position do not fit.
template <Game G>
typename G::Referee referee_for(const Fixture& fixture) {
  typename G::Referee referee(fixture.options, static_cast<int>(fixture.bots.size()),
                              fixture.referee_seed());
  if (fixture.position) referee.start_from(*fixture.position);
  for (int seat = 0; seat < std::ssize(fixture.bots); ++seat) {
    const std::string& clock = fixture.seats[seat].clock;
    if (clock.empty()) continue;
    if constexpr (requires { G::Referee::clock_options; }) {
      referee.set_clock(seat, with_clock(fixture.options, clock, G::Referee::clock_options));
    } else {
      throw InputError("all seats of {} have the same clock", G::info().name);
    }
  }
  return referee;
}

/// The turn loop of every game. An instance plays one game, either with `play`, or a turn at a time
/// for a caller that plays some seats itself:
///
///     match.start();
///     while (!match.is_over()) {
///       while (match.play_turn() != nobody) match.give_order(choose(match.referee()));
///     }
///     match.finish();
template <Game G>
class Match {
 public:
  /// One player for each of the fixture's bots, or null for a seat of the caller's. Throws
  /// InputError if the options do not fit.
  Match(const Fixture& fixture, Players<G> players)
      : seats_(static_cast<int>(players.size())),
        threads_(G::simultaneous ? fixture.threads : 1),
        referee_(referee_for<G>(fixture)) {
    std::ranges::move(players, players_.begin());
    result_.game = G::info().name;
    result_.seed = fixture.seed;
    result_.players.resize(fixture.bots.size());
    for (std::size_t seat = 0; seat < fixture.bots.size(); ++seat) {
      result_.players[seat].bot = fixture.bots[seat];
      result_.players[seat].name = fixture.seats[seat].name;
    }
  }

  /// The whole game. Every seat must have a player.
  Result play(Spectators spectators = {}) {
    start(spectators);
    while (!is_over()) {
      if (play_turn() != nobody) throw std::logic_error("a seat has no player");
    }
    return finish();
  }

  /// The list of spectators must last until `finish`.
  void start(Spectators spectators = {}) {
    spectators_ = spectators;
    for (Spectator* spectator : spectators) spectator->started(referee_);
    wait_for_players();
    for (int seat = 0; seat < seats_; ++seat) {
      answers_[seat].notes.wanted = std::ranges::any_of(spectators, &Spectator::reads_notes);
      if (players_[seat] && players_[seat]->wants_history()) keep_history_for(*players_[seat]);
    }
  }

  /// Plays a turn, or goes on with one that is paused, and returns `nobody` once it is complete. It
  /// pauses at each seat of the caller's, even one with nothing to order, and returns that seat.
  int play_turn() {
    if (seat_ == nobody) begin_turn();
    for (; seat_ < seats_; ++seat_) {
      if (!players_[seat_]) return seat_;
      if (!have_thought_) ask(seat_);
      judge(seat_);
    }
    end_turn();
    return nobody;
  }

  /// Answers for the seat at which the turn is paused, off the clock. Unless the seat has nothing
  /// to order, `choose(view, order, answer)` is called, and sets the order or fails the answer.
  template <class Choose>
  void give_answer(Choose choose) {
    if (open_answer(seat_)) choose(referee_.view(seat_), orders_[seat_], answers_[seat_]);
    judge(seat_++);
  }

  /// The same with an order that must be legal.
  void give_order(const typename G::Order& order) {
    if (!spectators_.empty()) {
      return give_answer([&](const auto&, typename G::Order& given, Answer&) { given = order; });
    }
    // Nobody would read its Answer, which costs as much as a round of a quick game.
    if (referee_.awaits(seat_)) referee_.submit(seat_, order, {});
    ++seat_;
  }

  bool is_over() const { return !referee_.ending().empty(); }

  /// Stops the players. If the game is not over, it is abandoned, and the spectators are not told.
  const Result& finish() {
    for (const auto& player : players_) {
      if (player) player->dismiss();
    }
    for (int seat = 0; seat < seats_; ++seat) {
      if (players_[seat]) players_[seat]->finish(result_.players[seat]);
    }
    players_ = {};
    result_.turns = turn_;
    result_.ending = referee_.ending();
    result_.set_scores(referee_.scores());
    if (!is_over()) return result_;
    for (Spectator* spectator : spectators_) spectator->finished(referee_, result_);
    return result_;
  }

  const typename G::Referee& referee() const { return referee_; }
  /// Between turns: what came from the seat in the last one.
  const Answer& answer(int seat) const { return answers_[seat]; }
  const typename G::Order& order(int seat) const { return orders_[seat]; }
  /// The result so far of the first seat that failed, or null.
  const PlayerResult* first_failure() const { return first_failure_; }

 private:
  void keep_history_for([[maybe_unused]] const Player<G>& player) {
    if constexpr (requires { referee_.keep_log(); }) {
      if (player.uses_protocol()) return referee_.keep_log();
    }
    referee_.keep_history();
  }

  /// Waits for all at once, so that every seat has the same time to start.
  void wait_for_players() {
    std::vector<Player<G>*> starting;
    for (const auto& player : players_) {
      if (player && player->needs_time_to_start()) starting.push_back(player.get());
    }
    const auto count = static_cast<int>(starting.size());
    run_in_parallel(count, count, [&](int index) { starting[index]->get_ready(); });
  }

  void begin_turn() {
    ++turn_;
    seat_ = 0;
    referee_.begin_turn();
    have_thought_ = threads_ > 1 && think_together();
  }

  /// Returns false, and asks nobody, if the bots are so quick that starting threads costs more.
  bool think_together() {
    const auto slow = [](const Answer& answer) {
      return answer.spent > std::chrono::microseconds(200);
    };
    if (std::ranges::count_if(answers_, slow) < 2) return false;
    // The slowest of the last turn start first, which balances the threads' work.
    PerSeat<int> order{0, 1, 2, 3};
    std::ranges::sort(order, std::greater(), [this](int seat) { return answers_[seat].spent; });
    run_in_parallel(max_seats, threads_, [&](int index) {
      if (players_[order[index]]) ask(order[index]);
    });
    return true;
  }

  /// Returns whether the seat has anything to order.
  bool open_answer(int seat) {
    answers_[seat].clear();
    return answers_[seat].asked = referee_.awaits(seat);
  }

  void ask(int seat) {
    if (!open_answer(seat)) return;
    Answer& answer = answers_[seat];
    const Duration limit = referee_.time_limit(seat);
    players_[seat]->play(referee_.view(seat), limit, orders_[seat], answer);
    if (answer.status == Status::ok && answer.spent >= limit && players_[seat]->is_timed()) {
      answer.fail(Status::timeout, too_late(limit));
    }
  }

  void judge(int seat) {
    Answer& answer = answers_[seat];
    if (!answer.asked) return;
    if (answer.status == Status::ok) {
      if (auto foul = referee_.submit(seat, orders_[seat], answer.spent)) {
        answer.fail(Status::invalid, std::move(*foul));
      }
    }
    if (answer.status != Status::ok) {
      referee_.retire(seat);
      if (players_[seat]) players_[seat]->dismiss();
      if (first_failure_ == nullptr) first_failure_ = &result_.players[seat];
    }
    totals_[seat].add(turn_, answer, result_.players[seat]);
  }

  void end_turn() {
    seat_ = nobody;
    referee_.end_turn();
    for (Spectator* spectator : spectators_) {
      spectator->turn_played(referee_, turn_, std::span(answers_).first(seats_));
    }
  }

  // What every turn reads comes first, so that a batch of matches stays in the cache.
  int seats_;
  int threads_;
  int turn_ = 0;
  /// The next seat to answer, or `nobody` between turns.
  int seat_ = nobody;
  bool have_thought_ = false;
  const PlayerResult* first_failure_ = nullptr;
  Spectators spectators_;
  PerSeat<std::unique_ptr<Player<G>>> players_;
  typename G::Referee referee_;
  PerSeat<typename G::Order> orders_{};
  PerSeat<Answer> answers_;
  PerSeat<AnswerTotals> totals_;
  Result result_;
};

}  // namespace landgrab
