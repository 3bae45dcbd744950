#pragma once

#include <fmt/format.h>

#include <concepts>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/text.hpp"
#include "learn/episode.hpp"
#include "match/any_game.hpp"
#include "match/bot_string.hpp"
#include "match/match.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab {

/// The game G as the input and output of a neural network. A game need not have any.
template <class F, class G>
concept FeaturesOf = requires(const typename G::Referee& referee, int seat,
                              std::span<void* const> arrays, std::span<std::int64_t> action,
                              typename G::Order& order) {
  /// The shape and the range of one seat's action, which is whole numbers from 0.
  { F::action() } -> std::same_as<Tensor>;
  /// The name, type, shape and range of each array. They stay the same throughout a game.
  { F::observation(referee.state()) } -> std::same_as<std::vector<Tensor>>;
  F::observe(referee.state(), seat, arrays);
  /// Every action gives a legal order.
  F::decode(referee.state(), seat, action, order);
  /// The action that is nearest to a legal order.
  F::encode(referee.state(), seat, order, action);
};

/// Asks the seats in the order that Match does, so each sees what it would in `landgrab play`.
template <Game G, FeaturesOf<G> Features>
class EpisodeOf final : public Episode {
 public:
  EpisodeOf(const KnownGame<G>& game, EpisodeSetup setup)
      : Episode(std::move(setup)),
        game_(game),
        seats_(static_cast<int>(setup_.fixture.bots.size())) {}

  void advance() override {
    if (!referee_) start();
    while (waiting_seat_ == nobody && !terminated_ && !truncated_) {
      if (next_seat_ == seats_) {
        end_turn();
      } else {
        ask(next_seat_++);
      }
    }
  }

  void give_action(std::span<const std::int64_t> action) override {
    Features::decode(referee_->state(), waiting_seat_, action, orders_[waiting_seat_]);
    judge(std::exchange(waiting_seat_, nobody));
  }

  /// As give_action, where `choose(view, order, notes)` sets the order.
  template <class Choose>
  void give_order(Choose choose) {
    choose(referee_->view(waiting_seat_), orders_[waiting_seat_], answers_[waiting_seat_].notes);
    judge(std::exchange(waiting_seat_, nobody));
  }

  void give_failure(std::string detail) override {
    answers_[waiting_seat_].fail(Status::crashed, std::move(detail));
    judge(std::exchange(waiting_seat_, nobody));
  }

  void observe(int seat, std::span<void* const> arrays) const override {
    Features::observe(referee().state(), seat, arrays);
  }

  const PublicState& state() const override { return referee(); }
  const typename G::Referee& referee() const { return referee_.value(); }

 private:
  void start() {
    const Fixture& fixture = setup_.fixture;
    auto referee = referee_for<G>(fixture);
    result_ = {std::string(G::info().name), fixture.seed};
    for (int seat = 0; seat < seats_; ++seat) {
      const std::string& bot = result_.players.emplace_back().bot = fixture.bots[seat];
      if (setup_.caller_plays[seat]) continue;
      if (built_in_index(game_.bots(), bot)) {
        built_in_[seat] = game_.built_in(bot, fixture.seat_seed(seat));
      } else {
        outside_[seat] = game_.player(fixture, seat);
      }
    }
    if (setup_.replay) writer_.emplace(*setup_.replay, G::info().name, fixture).started(referee);
    for (int seat = 0; seat < seats_; ++seat) {
      answers_[seat].notes.wanted = writer_.has_value();
      if (outside_[seat]) outside_[seat]->get_ready();
      const bool wants_history = (built_in_[seat] && built_in_[seat]->wants_history()) ||
                                 (outside_[seat] && outside_[seat]->wants_history());
      if (wants_history) referee.keep_history();
    }
    referee_.emplace(std::move(referee));
    begin_turn();
  }

  void begin_turn() {
    terminated_ = !referee_->ending().empty();
    truncated_ = !terminated_ && !failure_.empty();
    if (terminated_ || truncated_) return finish();
    ++result_.turns;
    next_seat_ = 0;
    referee_->begin_turn();
  }

  void ask(int seat) {
    Answer& answer = answers_[seat];
    answer.clear();
    answer.asked = referee_->awaits(seat);
    // The learner acts even when it has nothing to order, so that a step is always one turn.
    if (seat == setup_.learner || (answer.asked && setup_.caller_plays[seat])) {
      waiting_seat_ = seat;
    } else if (answer.asked) {
      ask_bot(seat, answer);
      judge(seat);
    }
  }

  void ask_bot(int seat, Answer& answer) {
    if (outside_[seat]) {
      const Duration limit = referee_->time_limit(seat);
      outside_[seat]->play(referee_->view(seat), limit, orders_[seat], answer);
      if (answer.status == Status::ok && answer.spent >= limit) {
        answer.fail(Status::timeout, too_late(limit));
      }
      return;
    }
    try {
      built_in_[seat]->act(referee_->view(seat), orders_[seat], answer.notes);
    } catch (const std::exception& error) {
      answer.fail(Status::crashed, error.what());
    }
  }

  void judge(int seat) {
    Answer& answer = answers_[seat];
    if (!answer.asked) return;
    if (answer.status == Status::ok) {
      if (auto foul = referee_->submit(seat, orders_[seat], answer.spent)) {
        answer.fail(Status::invalid, std::move(*foul));
      }
    }
    PlayerResult& player = result_.players[seat];
    if (writer_ || outside_[seat]) totals_[seat].add(result_.turns, answer, player);
    if (answer.status == Status::ok) return;
    referee_->retire(seat);
    if (!failure_.empty()) return;
    failure_ =
        fmt::format("{} is out ({}): {}", quote(player.bot), name_of(answer.status), answer.detail);
    if (!player.last_stderr.empty()) failure_ += '\n' + player.last_stderr;
  }

  void end_turn() {
    referee_->end_turn();
    if (writer_) writer_->turn_played(*referee_, result_.turns, std::span(answers_).first(seats_));
    begin_turn();
  }

  void finish() {
    for (const auto& player : outside_) {
      if (player) player->dismiss();
    }
    for (int seat = 0; seat < seats_; ++seat) {
      if (outside_[seat]) outside_[seat]->finish(result_.players[seat]);
    }
    outside_ = {};
    if (writer_ && terminated_) {
      result_.ending = referee_->ending();
      result_.set_scores(referee_->scores());
      writer_->finished(*referee_, result_);
    }
    writer_.reset();
  }

  const KnownGame<G>& game_;
  int seats_;
  int next_seat_ = 0;
  std::optional<typename G::Referee> referee_;
  // Built-in bots are called directly, since timing a Player costs more than a quick bot's turn.
  PerSeat<std::unique_ptr<Bot<G>>> built_in_;
  PerSeat<std::unique_ptr<Player<G>>> outside_;
  PerSeat<typename G::Order> orders_{};
  PerSeat<Answer> answers_;
  PerSeat<AnswerTotals> totals_;
  Result result_;
  std::optional<ReplayWriter> writer_;
};

}  // namespace landgrab
