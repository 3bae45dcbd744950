#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bots/bttc/champion/forecast.hpp"
#include "bots/bttc/champion/route.hpp"

namespace landgrab::bttc {

/// How a player values a path. champion.cpp describes each weight.
struct RouteWeights {
  double overhead = 20;
  double pace = 1;
  double trust = 0;
  double hostility = 0;
  double reaction = 10;
  double contest = 0;
  double voronoi = 0;
  double erosion = 0;
  double commitment = 0;
  double depth = 0;
  /// A bonus for a first step onto `ahead`.
  double momentum = 0;
  Cell ahead{-1, -1};
};

struct Rival {
  Cell pawn;
  /// May be null, if nothing is guessed about it.
  const Forecast* forecast = nullptr;
  /// What a cell that it loses is worth to us.
  double spite = 0;
  /// The chance that it turns back time to spoil a very large fill.
  double undoing = 0;
};

/// The best beginning of a path.
struct RouteScore {
  /// Expected cells a round, after the overhead.
  double score = 0;
  double cells = 0;
  int steps = 0;
};

struct Plan {
  Route route;
  RouteScore rating;
};

/// Searches one seat's routes, with exact fills of any shape, weighed by the risk of being spoilt.
class Planner {
 public:
  Planner(const State& state, int seat, const RouteWeights& weights, std::vector<Rival> rivals);

  /// Anneals from `start` and from random routes, rating about `budget` routes, or fewer if
  /// time runs out.
  Plan search(const Route& start, int budget, Random& random,
              const std::function<bool()>& out_of_time) const;

  /// With `whole`, the rating is of all the path and not of its best beginning.
  RouteScore rate(std::span<const Cell> path, bool whole = false) const;

 private:
  using StepOfCell = std::array<std::uint8_t, area>;

  Plan plan_of(const Route& route) const;
  Plan anneal(Plan plan, int budget, Random& random) const;
  double chance_to_find(Cell cell, int step) const;
  double chance_of_raid(const Rival& rival, const Bitboard& region, int step, int spare) const;
  double chance_to_keep(const Bitboard& region, const Bitboard& walked, const StepOfCell& step_of,
                        int step) const;

  const State& state_;
  int seat_;
  Cell pawn_;
  RouteWeights weights_;
  std::vector<Rival> rivals_;
  int steps_left_;
  /// More cells than these win the game anyway.
  int enough_;
  double baseline_;
  int voronoi_now_;
  /// Of each neutral cell, if there is erosion.
  StepOfCell nearest_rival_{};
};

}  // namespace landgrab::bttc
