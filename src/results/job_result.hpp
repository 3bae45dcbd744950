#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "match/result.hpp"
#include "results/figures.hpp"

namespace landgrab {

/// A finished game, on its way from an executor to the store.
struct JobResult {
  std::int64_t number = 0;
  Result result;
  /// Equal for games that took the same course, whatever their seeds.
  std::optional<std::int64_t> fingerprint;
  bool has_replay = false;
  /// The text of a SetbackRecorder.
  std::string setbacks;
  /// How often the game was played again because a bot was starved of a core.
  int restarts = 0;
  Figures figures;
  /// Whether the referee was found to draw its luck from something other than the seed.
  bool ignores_seed = false;
};

}  // namespace landgrab
