#pragma once

#include <algorithm>
#include <memory>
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

/// The turn loop of every game. An instance plays one game.
template <Game G>
class Match {
 public:
  /// One player for each of the fixture's bots. Throws InputError if the options do not fit.
  Match(const Fixture& fixture, Players<G> players)
      : referee_(referee_for<G>(fixture)),
        players_(std::move(players)),
        seats_(static_cast<int>(players_.size())),
        threads_(G::simultaneous ? fixture.threads : 1) {
    result_.game = G::info().name;
    result_.seed = fixture.seed;
    result_.players.resize(fixture.bots.size());
    for (std::size_t seat = 0; seat < fixture.bots.size(); ++seat) {
      result_.players[seat].bot = fixture.bots[seat];
      result_.players[seat].name = fixture.seats[seat].name;
    }
  }

  Result play(Spectators spectators = {}) {
    for (Spectator* spectator : spectators) spectator->started(referee_);
    wait_for_players();
    for (int seat = 0; seat < seats_; ++seat) {
      answers_[seat].notes.wanted = std::ranges::any_of(spectators, &Spectator::reads_notes);
      if (players_[seat]->wants_history()) keep_history_for(*players_[seat]);
    }
    while (referee_.ending().empty()) {
      play_turn();
      for (Spectator* spectator : spectators) {
        spectator->turn_played(referee_, result_.turns, std::span(answers_).first(seats_));
      }
    }
    for (const auto& player : players_) player->dismiss();
    for (int seat = 0; seat < seats_; ++seat) players_[seat]->finish(result_.players[seat]);
    result_.ending = referee_.ending();
    result_.set_scores(referee_.scores());
    for (Spectator* spectator : spectators) spectator->finished(referee_, result_);
    return result_;
  }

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
      if (player->needs_time_to_start()) starting.push_back(player.get());
    }
    const auto count = static_cast<int>(starting.size());
    run_in_parallel(count, count, [&](int index) { starting[index]->get_ready(); });
  }

  void play_turn() {
    ++result_.turns;
    referee_.begin_turn();
    const bool together = worth_thinking_together();
    if (together) {
      // The slowest of the last turn start first, which balances the threads' work.
      PerSeat<int> order{0, 1, 2, 3};
      std::ranges::sort(order, std::greater(), [this](int seat) { return answers_[seat].spent; });
      run_in_parallel(max_seats, threads_, [&](int index) {
        if (order[index] < seats_) ask(order[index]);
      });
    }
    for (int seat = 0; seat < seats_; ++seat) {
      if (!together) ask(seat);
      judge(seat);
    }
    referee_.end_turn();
  }

  /// Starting threads costs more than a quick bot's whole turn.
  bool worth_thinking_together() const {
    const auto slow = [](const Answer& answer) {
      return answer.spent > std::chrono::microseconds(200);
    };
    return threads_ > 1 && std::ranges::count_if(answers_, slow) > 1;
  }

  void ask(int seat) {
    Answer& answer = answers_[seat];
    answer.clear();
    answer.asked = referee_.awaits(seat);
    if (!answer.asked) return;
    players_[seat]->play(referee_.view(seat), referee_.time_limit(seat), orders_[seat], answer);
  }

  void judge(int seat) {
    Answer& answer = answers_[seat];
    if (!answer.asked) return;
    const Duration limit = referee_.time_limit(seat);
    if (answer.status == Status::ok && answer.spent >= limit) {
      answer.fail(Status::timeout, too_late(limit));
    }
    if (answer.status == Status::ok) {
      if (auto foul = referee_.submit(seat, orders_[seat], answer.spent)) {
        answer.fail(Status::invalid, std::move(*foul));
      }
    }
    if (answer.status != Status::ok) {
      referee_.retire(seat);
      players_[seat]->dismiss();
    }
    totals_[seat].add(result_.turns, answer, result_.players[seat]);
  }

  typename G::Referee referee_;
  Players<G> players_;
  int seats_;
  int threads_;
  PerSeat<typename G::Order> orders_{};
  PerSeat<Answer> answers_;
  PerSeat<AnswerTotals> totals_;
  Result result_;
};

}  // namespace landgrab
