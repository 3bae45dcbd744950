#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "learn/batch.hpp"
#include "learn/episode.hpp"

namespace landgrab {

template <Game G, EncodingOf<G> Encoding>
class BatchOf final : public Batch {
 public:
  /// The arrays are those of the game of `first`, and every later game must fit them.
  BatchOf(const KnownGame<G>& game, const BatchSetup& setup, const typename G::Referee& first)
      : Batch(setup, Encoding::action(first.state()), Encoding::observation(first.state()),
              Encoding::is_own_view),
        game_(game),
        slots_(setup.games),
        setups_(setup.games) {}

  void set_up(int game, EpisodeSetup episode) override {
    if (std::ssize(episode.learners) != setup_.learners) {
      throw InputError("each game of this batch has {} learners", setup_.learners);
    }
    for (const int seat : episode.learners) episode.caller_plays.at(seat) = true;
    episode.fixture.threads = 1;
    setups_.at(game) = std::move(episode);
    slots_[game].episode.reset();
  }

  void restart(int game, Seed seed) override {
    setups_.at(game).fixture.seed = seed;
    slots_[game].episode.reset();
  }

  void give_action(int game, const void* action) override {
    check_actions(this->action(), action, 1, 1);
    const auto* numbers = static_cast<const Number*>(action);
    const std::vector<Action> chosen(numbers, numbers + action_size_);
    give_answer(game, [&](const auto& /*view*/, typename G::Order& order, Answer& /*answer*/) {
      Encoding::decode(referee(game).state(), waiting_[game], chosen, order);
    });
  }

  void give_failure(int game, std::string detail) override {
    give_answer(game, [&](const auto& /*view*/, auto& /*order*/, Answer& answer) {
      answer.fail(Status::crashed, std::move(detail));
    });
  }

  /// Answers for the waiting seat, as `Match::give_answer` does.
  template <class Choose>
  void give_answer(int game, Choose choose) {
    Match<G>& match = started(game).match();
    if (waiting_[game] == nobody) throw InputError("game {} awaits no move", game);
    match.give_answer(choose);
    waiting_[game] = nobody;
  }

  const typename G::Referee& referee(int game) { return started(game).match().referee(); }
  const PublicState& state(int game) override { return referee(game); }
  Seed seed(int game) override { return setups_.at(game).fixture.seed; }
  bool is_over(int game) override { return started(game).match().is_over(); }
  std::string failure(int game) override {
    return failure_text(started(game).match().first_failure());
  }

  std::span<const std::byte> history(int game) override {
    if (const auto* actions = started(game).actions()) return std::as_bytes(std::span(*actions));
    throw InputError("the actions of these games take over {} MiB, so they were not kept",
                     max_history_bytes >> 20);
  }

  void repeat(int game, std::span<const std::byte> history) override {
    std::vector<Action> actions(history.size() / sizeof(Action));
    std::ranges::copy(history.first(actions.size() * sizeof(Action)),
                      std::as_writable_bytes(std::span(actions)).begin());
    const std::vector<Number> numbers(actions.begin(), actions.end());
    if (numbers.size() % turn_size_ != 0) throw InputError("these actions are of another game");
    check_actions(action(), numbers.data(), 1, numbers.size() / action_size_);
    started(game).queue(std::span(numbers), history_bytes_);
  }

 private:
  using GameEpisode = Episode<G, Encoding>;
  using Action = typename Encoding::Action;
  /// Callers give whole numbers as numpy makes them, and episodes keep them in less room.
  using Number = std::conditional_t<std::is_integral_v<Action>, std::int64_t, Action>;

  struct Slot {
    /// Each learner's rewards so far.
    PerSeat<double> rewarded{};
    int seats = 0;
    /// Whether its rewards and observations are those of the present turn.
    bool is_shown = false;
    std::optional<GameEpisode> episode;
  };

  static constexpr std::size_t prefetched_bytes = std::min<std::size_t>(1280, sizeof(Slot));

  GameEpisode& started(int game) {
    if (auto& episode = slots_.at(game).episode) return *episode;
    throw InputError("game {} has not been started", game);
  }

  void advance(int first, int end) override {
    std::vector<void*> row(observation().size());
    for (int game = first; game < end; ++game) {
      Slot& slot = slots_[game];
      // A batch outgrows the cache, and bots and the own view read the whole of a state.
      if (game + 1 < end && (Encoding::is_own_view || slot.seats > setup_.learners)) {
        const auto* next = reinterpret_cast<const std::byte*>(&slots_[game + 1]);
        for (std::size_t offset = 0; offset < prefetched_bytes; offset += 64) {
          __builtin_prefetch(next + offset);
        }
      }
      if (is_resuming_ && slot.episode && slot.is_shown) continue;
      if (actions_ != nullptr && slot.episode) take_actions(game);
      if (!slot.episode) start(game);
      GameEpisode& episode = *slot.episode;
      const int opponent = waiting_[game] = episode.advance();
      ended_[game] = static_cast<std::int8_t>(episode.has_ended());
      slot.is_shown = opponent == nobody;
      if (slot.is_shown) pay(game);
      if constexpr (Encoding::is_own_view) {
        for (int index = 0; index < (slot.is_shown ? setup_.learners : 1); ++index) {
          find_row(game * setup_.learners + index, row);
          episode.observe(slot.is_shown ? episode.seat_of(index) : opponent, row);
        }
      } else if (slot.is_shown) {
        find_row(game, row);
        episode.observe(0, row);
      }
    }
  }

  void take_actions(int game) {
    GameEpisode& episode = *slots_[game].episode;
    if (!episode.has_ended()) {
      const Number* actions = static_cast<const Number*>(actions_) + game * turn_size_;
      episode.queue(std::span(actions, turn_size_), history_bytes_);
    } else if (setup_.restarts) {
      // No caller looks at the end of such a game, so a failure would pass unseen.
      if (!episode.match().is_over()) throw std::runtime_error(failure(game));
      // Unsigned, so that it wraps round.
      restart(game, static_cast<Seed>(seed(game) + static_cast<std::uint64_t>(setup_.games)));
    }
  }

  void start(int game) {
    Slot& slot = slots_[game];
    const Fixture& fixture = setups_[game].fixture;
    game_.check_player_count(fixture.bots.size());
    slot.episode.emplace(game_, setups_[game], action_size_);
    slot.seats = static_cast<int>(fixture.bots.size());
    slot.rewarded = {};
    if (!fixture.position) return;
    if (!std::ranges::equal(Encoding::observation(referee(game).state()), observation(), {},
                            &Tensor::shape, &Tensor::shape)) {
      slot.episode.reset();
      throw InputError("the position of game {} needs arrays of another size", game);
    }
    // The learners did not earn a position's scores. Those of an opening are paid in the first
    // step, so that the rewards add up to the final value.
    for (int learner = 0; learner < setup_.learners; ++learner) {
      slot.rewarded[learner] =
          value_of(referee(game).scores(), slot.seats, slot.episode->seat_of(learner), false);
    }
  }

  void pay(int game) {
    Slot& slot = slots_[game];
    GameEpisode& episode = *slot.episode;
    const PerSeat<Score> scores = episode.match().referee().scores();
    const bool is_over = episode.has_ended() && episode.match().is_over();
    for (int learner = 0; learner < setup_.learners; ++learner) {
      double& rewarded = slot.rewarded[learner];
      const double value = episode.has_played()
                               ? value_of(scores, slot.seats, episode.seat_of(learner), is_over)
                               : rewarded;
      rewards_[game * setup_.learners + learner] = value - std::exchange(rewarded, value);
    }
  }

  const KnownGame<G>& game_;
  std::size_t action_size_ = action().size();
  std::size_t turn_size_ = action_size_ * setup_.learners;
  std::size_t history_bytes_ = max_history_bytes / setup_.games;
  std::vector<Slot> slots_;
  /// Apart from the slots, since only the start of a game reads them.
  std::vector<EpisodeSetup> setups_;
};

}  // namespace landgrab
