#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "learn/batch.hpp"
#include "match/any_game.hpp"
#include "match/bot_string.hpp"
#include "match/match.hpp"
#include "replay/replay_writer.hpp"

namespace landgrab {

/// The game G as the input and output of a neural network. An instance follows one game.
template <class E, class G>
concept EncodingOf = requires(E encoding, const typename G::Referee& referee, int seat,
                              std::span<void* const> arrays,
                              std::span<const typename E::Action> action,
                              typename G::Order& order) {
  /// Whether each seat has an observation of its own. Otherwise all share one.
  { E::is_own_view } -> std::convertible_to<bool>;
  /// One seat's action and observation, which stay the same throughout a game.
  { E::action(referee.state()) } -> std::same_as<Tensor>;
  { E::observation(referee.state()) } -> std::same_as<std::vector<Tensor>>;
  encoding.observe(referee.state(), seat, arrays);
  /// Every action gives a legal order.
  E::decode(referee.state(), seat, action, order);
};

/// A match whose learners play from a queue of actions. It ends early, with the turn in which an
/// opponent fails.
template <Game G, EncodingOf<G> Encoding>
class Episode {
 public:
  using Action = typename Encoding::Action;

  /// Starts the bots. Throws InputError if the setup is bad.
  Episode(const KnownGame<G>& game, const EpisodeSetup& setup, std::size_t action_size)
      : action_size_(action_size),
        learners_(static_cast<int>(setup.learners.size())),
        match_(setup.fixture, players_for(game, setup)) {
    learner_in_.fill(nobody);
    for (int learner = 0; learner < learners_; ++learner) {
      seat_of_[learner] = setup.learners[learner];
      learner_in_.at(seat_of_[learner]) = learner;
    }
    if (setup.replay) {
      writer_ = std::make_unique<ReplayWriter>(*setup.replay, G::info().name, setup.fixture);
      spectator_ = writer_.get();
    }
    match_.start({&spectator_, writer_ ? 1U : 0U});
  }
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;

  /// Adds the actions of one or more turns, each with one for every learner. To keep within
  /// `most_bytes`, it forgets those that have been played.
  template <class Number>
  void queue(std::span<const Number> actions, std::size_t most_bytes) {
    if (next_ > 0 && (next_ + actions.size()) * sizeof(Action) > most_bytes) {
      actions_.clear();
      next_ = 0;
      has_forgotten_ = true;
    }
    for (const Number number : actions) actions_.push_back(static_cast<Action>(number));
  }

  /// Plays on until the episode ends, a learner has no action, or another of the caller's seats has
  /// to move. Returns that other seat, or else `nobody`.
  int advance() {
    while (!has_ended_) {
      const int seat = match_.play_turn();
      if (seat == nobody) {
        end_turn();
      } else if (learner_in_[seat] != nobody) {
        if (next_ == actions_.size()) break;
        const Action* action = actions_.data() + next_ + learner_in_[seat] * action_size_;
        Encoding::decode(match_.referee().state(), seat, {action, action_size_}, order_);
        match_.give_order(order_);
      } else if (match_.referee().awaits(seat)) {
        return seat;
      } else {
        match_.give_order({});
      }
    }
    return nobody;
  }

  void observe(int seat, std::span<void* const> arrays) {
    encoding_.observe(match_.referee().state(), seat, arrays);
  }

  Match<G>& match() { return match_; }
  int seat_of(int learner) const { return seat_of_[learner]; }
  bool has_played() const { return next_ > 0 || has_forgotten_; }
  bool has_ended() const { return has_ended_; }
  /// All that were queued, unless some have been forgotten.
  const std::vector<Action>* actions() const { return has_forgotten_ ? nullptr : &actions_; }

 private:
  static Players<G> players_for(const KnownGame<G>& game, const EpisodeSetup& setup) {
    const Fixture& fixture = setup.fixture;
    Players<G> players(fixture.bots.size());
    for (int seat = 0; seat < std::ssize(players); ++seat) {
      if (setup.caller_plays[seat]) continue;
      const std::string& bot = fixture.bots[seat];
      players[seat] = built_in_index(game.bots(), bot)
                          ? std::make_unique<LocalPlayer<G>>(
                                game.built_in(bot, fixture.seat_seed(seat)), Timing::off)
                          : game.player(fixture, seat);
    }
    return players;
  }

  void end_turn() {
    next_ += learners_ * action_size_;
    has_ended_ = match_.is_over() || match_.first_failure() != nullptr;
    if (!has_ended_) return;
    match_.finish();
    writer_.reset();
  }

  std::vector<Action> actions_;
  /// Where the present turn's actions begin.
  std::size_t next_ = 0;
  std::size_t action_size_;
  int learners_;
  bool has_ended_ = false;
  bool has_forgotten_ = false;
  PerSeat<int> seat_of_{};
  PerSeat<int> learner_in_{};
  typename G::Order order_{};
  Encoding encoding_;
  Match<G> match_;
  std::unique_ptr<ReplayWriter> writer_;
  Spectator* spectator_ = nullptr;
};

}  // namespace landgrab
