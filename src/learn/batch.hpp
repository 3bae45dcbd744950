#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/game.hpp"
#include "core/tensor.hpp"

namespace landgrab {

struct BatchSetup {
  Settings options;
  /// For each seat, a built-in bot's BOT string, or nothing for a learner.
  std::vector<std::optional<std::string>> bots;
  int games = 1;
  /// The number of threads never changes a result.
  int threads = 1;
};

/// Many games that learners play a turn at a time, all together, with no time limits. The tensors'
/// values keep their addresses for the life of the batch.
class Batch {
 public:
  static constexpr int max_games = 16'384;
  static constexpr std::size_t max_values = 250'000'000;

  using Setup = BatchSetup;

  virtual ~Batch() = default;

  /// Starts game i on `seed` + i. Each later game in that place adds `games()` to the seed.
  virtual void reset(Seed seed) = 0;
  /// Plays a turn of each game with `actions`; and starts a new game where the last step ended one.
  /// Throws InputError, before any game has moved, for an action that is out of range.
  /// `copies` is empty, or has a block of memory for each of the observations. Each thread then
  /// copies its own games' observations there, while they are still in its cache.
  virtual void step(std::span<void* const> copies) = 0;
  virtual const PublicState& scene(int game) const = 0;

  // With these two and the actions of its last steps, a batch can be rebuilt. By default they
  // throw.

  /// For each game, its seed and the steps since it started.
  virtual std::vector<std::pair<Seed, int>> seeds_and_ages() const;
  virtual void restart(int game, Seed seed);

  int games() const;

  /// Indexed by game and then by learner, as are the rewards. A game's rewards add up to the score.
  Tensor actions;
  Tensor rewards;
  Tensor ended;
  /// The same for all seats of a game.
  std::vector<Tensor> observations;

 protected:
  /// `action` is one seat's. Throws InputError if the batch is too large, or has no learner.
  Batch(const Setup& setup, Tensor action, std::vector<Tensor> seen);

  void check_actions() const;
};

}  // namespace landgrab
