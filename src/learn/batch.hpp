#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "core/tensor.hpp"

namespace landgrab {

struct BatchSetup {
  Settings options;
  /// For each seat a built-in bot, or nothing for a learner.
  std::vector<std::optional<std::string>> bots;
  int games = 1;
  /// It never changes a result.
  int threads = 1;
};

/// Many games that learners play in step with one another, off the clock. The tensors stay where
/// they are for as long as it lives.
class Batch {
 public:
  static constexpr int max_games = 16'384;
  static constexpr std::size_t max_values = 250'000'000;

  using Setup = BatchSetup;

  virtual ~Batch() = default;

  /// Starts game i on `seed` + i. Each time it ends, it adds the count of games to its seed.
  virtual void reset(Seed seed) = 0;
  /// Plays a turn of each game with `actions`; or, if its last step ended it, starts it again.
  /// Throws InputError, before any game has moved, for an action that is out of range.
  /// `copies` is empty, or has a block for each of the observations. Each thread then copies its
  /// own games there, while they are in its cache.
  virtual void step(std::span<void* const> copies) = 0;
  virtual const PublicState& scene(int game) const = 0;

  /// By game and then learner, as are the rewards. Over a game those add up to the score.
  Tensor actions;
  Tensor rewards;
  Tensor ended;
  /// What all seats see.
  std::vector<Tensor> observations;

 protected:
  /// `action` is one seat's. Throws InputError if the batch is too large, or has no learner.
  Batch(const Setup& setup, Tensor action, std::vector<Tensor> seen);

  void check_actions() const;
};

}  // namespace landgrab
