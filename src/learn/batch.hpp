#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/tensor.hpp"
#include "core/worker_pool.hpp"
#include "match/fixture.hpp"
#include "match/result.hpp"

namespace landgrab {

/// What the rewards of a whole game add up to.
enum class Reward {
  /// The learner's score.
  score,
  /// Its score less the best opponent's.
  lead,
  /// From 1 for first place to -1 for last, paid in the last step. A tie counts as half a win.
  rank
};

struct BatchSetup {
  int games = 1;
  /// In each game.
  int learners = 1;
  /// The number of threads never changes a result.
  int threads = 1;
  Reward reward = Reward::score;
  /// Whether the step after a game's last starts it again, with `games` added to its seed.
  bool restarts = false;
};

struct EpisodeSetup {
  Fixture fixture;
  /// The learners' seats, in the order of their actions, observations and rewards.
  std::vector<int> learners;
  /// The seats whose entries in the fixture are only names: the learners', and those of opponents
  /// that the caller answers for.
  PerSeat<bool> caller_plays{};
  /// Where to record the game.
  std::optional<std::string> replay;
};

/// Throws InputError unless `actions`, which are of the type of `space`, all lie in it. Real
/// numbers need only be finite: the rules give each a meaning, and a policy's output is seldom
/// clipped.
void check_actions(const Tensor& space, const void* actions, std::size_t games,
                   std::size_t learners);

/// Many games that learners play a turn at a time, on a pool of threads. Only outside bots are on
/// the clock. Arrays are in row-major order, by game and then by learner.
class Batch {
 public:
  static constexpr int max_games = 16'384;
  static constexpr std::size_t max_values = 250'000'000;
  static constexpr std::size_t max_history_bytes = std::size_t{128} << 20;

  /// One call's memory: a block for each of the `observation()` tensors, with `rows()` rows.
  struct Arrays {
    /// A view that all seats share must get the same blocks in every call.
    std::vector<void*> observations;
    /// If not empty, each thread copies its games' rows here while they are still in its cache.
    std::vector<void*> copies;
  };

  virtual ~Batch() = default;

  const BatchSetup& setup() const { return setup_; }
  const Tensor& action() const { return action_; }
  const std::vector<Tensor>& observation() const { return observation_; }
  /// One for each learner of each game; or for each game, if its seats share their view.
  int rows() const { return setup_.games * rows_per_game_; }

  /// Ends the game in that place, and sets up the next. The next `step` starts it.
  virtual void set_up(int game, EpisodeSetup episode) = 0;
  /// The same, with the last setup and another seed.
  virtual void restart(int game, Seed seed) = 0;

  /// Plays a turn of each running game, unless `actions` is null, and starts those that are set up.
  /// A game stops when its first learner has to move, and all its learners then observe it. It
  /// stops before that if an opponent of the caller's has to move, and its first row then shows
  /// that seat's view. Throws InputError, before any game has moved, for an action that is out of
  /// range.
  void step(const void* actions, Arrays arrays);
  /// Goes on with the games that were waiting for an opponent or have been set up since, and
  /// updates their rows in the arrays of the last `step`.
  void resume();

  /// For each game, the seat of the caller's opponent that has to move, or `nobody`.
  std::span<const int> waiting() const { return waiting_; }
  /// For each game, whether it has ended: by its rules, or because an opponent failed.
  std::span<const std::int8_t> ended() const { return ended_; }
  /// What each learner gained in the last step.
  std::span<const double> rewards() const { return rewards_; }

  // These throw InputError if the game has not started.

  /// Answers for the waiting seat. The action is of the type of `action()`.
  virtual void give_action(int game, const void* action) = 0;
  /// Reports that the waiting seat's bot has crashed.
  virtual void give_failure(int game, std::string detail) = 0;
  virtual const PublicState& state(int game) = 0;
  virtual Seed seed(int game) = 0;
  virtual bool is_over(int game) = 0;
  /// Which opponent failed first, and why. Empty if none has.
  virtual std::string failure(int game) = 0;
  /// The learners' actions since the game started. Throws InputError if they took more than its
  /// share of `max_history_bytes`.
  virtual std::span<const std::byte> history(int game) = 0;
  /// Gives a `history` to a game that has just started, which the next `step` plays again.
  virtual void repeat(int game, std::span<const std::byte> history) = 0;

 protected:
  /// Throws InputError if the batch is too large.
  Batch(const BatchSetup& setup, Tensor action, std::vector<Tensor> observation, bool is_own_view);

  /// Does the work of `step` or `resume` for the games from `first` up to `end`.
  virtual void advance(int first, int end) = 0;

  /// Sets `blocks` to that row of each observation.
  void find_row(int row, std::span<void*> blocks) const {
    // Locals, since the compiler must assume that a store to `blocks` changes the members.
    void* const* first = arrays_.observations.data();
    const std::size_t* bytes = row_bytes_.data();
    for (void*& block : blocks) block = static_cast<std::byte*>(*first++) + row * *bytes++;
  }

  /// The sum of that seat's rewards for a game with these scores.
  double value_of(const PerSeat<Score>& scores, int seats, int seat, bool is_over) const {
    return setup_.reward == Reward::score ? static_cast<double>(scores[seat])
                                          : lead_or_rank(scores, seats, seat, is_over);
  }

  static std::string failure_text(const PlayerResult* player);

  BatchSetup setup_;
  int rows_per_game_;
  const void* actions_ = nullptr;
  bool is_resuming_ = false;
  std::vector<int> waiting_;
  std::vector<std::int8_t> ended_;
  std::vector<double> rewards_;

 private:
  double lead_or_rank(const PerSeat<Score>& scores, int seats, int seat, bool is_over) const;
  void advance_share(int share);

  Tensor action_;
  std::vector<Tensor> observation_;
  std::vector<std::size_t> row_bytes_;
  Arrays arrays_;
  int shares_;
  WorkerPool pool_;
};

}  // namespace landgrab
