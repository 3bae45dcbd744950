#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/tensor.hpp"
#include "core/worker_pool.hpp"
#include "learn/episode.hpp"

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

/// Throws InputError unless every number of one or more actions is in the range of `space`.
void check_actions(const Tensor& space, std::span<const std::int64_t> actions);

/// Episodes that advance together on a pool of threads. The caller starts each one, so it decides
/// the opponents and when a game follows another.
class EpisodeBatch {
 public:
  /// The tensors describe one game's action and observation. Throws InputError if it is too large.
  EpisodeBatch(int games, int threads, Reward reward, Tensor action,
               std::vector<Tensor> observation);

  int games() const { return static_cast<int>(slots_.size()); }
  const std::vector<Tensor>& observation() const { return observation_; }

  /// Puts a new episode in place of the last. The next `advance` starts it.
  void replace(int game, std::unique_ptr<Episode> episode);
  /// Throws InputError if the game has none.
  Episode& episode(int game);

  /// Gives an action to each learner that is waiting for one. Throws InputError, before any game
  /// has moved, if an action is out of range.
  void give_actions(std::span<const std::int64_t> actions);
  /// The same for the waiting seat of one game, whoever that is.
  void give_action(int game, std::span<const std::int64_t> action);
  /// The learner's actions since the episode started, from which it can be played again.
  const std::vector<std::int16_t>& actions_taken(int game) const { return slots_.at(game).actions; }

  /// Advances the episodes, and writes what each one's waiting seat sees, or at the end its
  /// learner. Each of `arrays` has a row for each game. If they are those of the last call,
  /// `only_changes` skips the rows that are up to date.
  void advance(std::span<void* const> arrays, bool only_changes);

  /// The learner's reward since the last call.
  double take_reward(int game);

 private:
  struct Slot {
    std::unique_ptr<Episode> episode;
    std::vector<std::int16_t> actions;
    /// The sum of the rewards so far.
    double rewarded = 0;
    bool is_new = true;
  };

  double value_of(const Episode& episode) const;
  void advance_share(int share);

  Reward reward_;
  Tensor action_;
  std::vector<Tensor> observation_;
  std::vector<std::size_t> row_bytes_;
  std::vector<Slot> slots_;
  std::span<void* const> arrays_;
  bool only_changes_ = false;
  int shares_;
  WorkerPool pool_;
};

}  // namespace landgrab
