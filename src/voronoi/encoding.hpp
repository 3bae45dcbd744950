// Voronoi as the arrays of BatchEnv and ParallelEnv. docs/learning.md describes them.

#pragma once

#include "core/tensor.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// Keeps one game's part of a batch's observations up to date. A unit's row is its id less 1.
class Encoding {
 public:
  using Action = float;

  static Tensor action(const Settings& options);
  static std::vector<Tensor> observations(const Settings& options, int players);

  Encoding(std::span<Tensor> observations, int game);

  static void decode(const Referee& referee, int seat, std::span<const Action> action,
                     Moves& moves);
  void start() {}
  void observe(const Referee& referee);

 private:
  std::span<std::int8_t> territory_;
  std::span<float> units_;
  std::span<std::int8_t> alive_;
  std::span<std::int32_t> scores_;
  std::span<std::int32_t> day_;
};

}  // namespace landgrab::voronoi
