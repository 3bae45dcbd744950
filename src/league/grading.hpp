// Marks come from a tournament of their own, because a league's games are unevenly paired, and its
// figures depend on a model.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "arena/run/game_runner.hpp"
#include "league/league.hpp"

namespace landgrab {

/// The number of games that a tournament for marks has.
struct GradingSize {
  /// For `bots` bots, games of `players`, and `variants` variants. `wanted` is rounded up, so that
  /// every bot takes every seat equally often in every variant.
  static GradingSize of(int bots, int players, int variants, std::optional<std::int64_t> wanted);

  std::int64_t games = 0;
  /// Whether every ordered line-up is also played equally often in every variant.
  bool is_complete = false;
};

/// A fresh tournament of a league's active versions, for each of its player counts. The games are
/// kept in the league's folder, and a grading that was stopped resumes.
struct Grading {
  /// Makes a GameRunner, and calls the function with it.
  using Run = std::function<void(const RunOptions&, const RunSpec&,
                                 const std::function<void(GameRunner&)>&)>;

  struct Outcome {
    /// Best first.
    std::vector<LeagueMark> marks;
    std::int64_t games = 0;
    /// Where the tournaments' databases are.
    std::string folder;
  };

  /// `options` are the league's, with any changes to where the games are played. Throws InputError.
  Outcome play(const League& league, RunOptions options, const Run& run) const;

  /// Lists of the game's options that replace the league's.
  std::map<std::string, std::string> lists;
  /// For each player count.
  std::optional<std::int64_t> games;
};

}  // namespace landgrab
