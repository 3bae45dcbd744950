#pragma once

#include <functional>
#include <span>
#include <vector>

#include "bots/bttc/champion/forecast.hpp"
#include "bots/bttc/champion/route.hpp"
#include "bots/bttc/walk.hpp"

namespace landgrab::bttc {

/// The weights with which a player rates a path. `landgrab bots bttc` describes each one.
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

/// The champion's default weights for two players, and for three or four.
inline constexpr RouteWeights duel_weights{20, 1, 0.7, 0.5, 15, 0.2, 0.02, 0, 0, 0};
inline constexpr RouteWeights crowd_weights{29, 0.6, 1, 0.49, 45, 0.25, 0.003, 0.8, 0.7, 0.6};

struct Rival {
  Cell pawn;
  /// Null if there are no guesses at the rival's path.
  const Forecast* forecast = nullptr;
  /// The worth to us of each cell in a fill of the rival's that we spoil.
  double spite = 0;
  /// The chance that the rival goes BACK to spoil a very large fill.
  double undoing = 0;
};

/// The rating of a path's best prefix.
struct RouteScore {
  /// Expected cells per round, with the overhead added to the rounds.
  double score = 0;
  double cells = 0;
  int steps = 0;
};

struct Plan {
  /// The steps that the rating counts.
  Path path_from(Cell pawn) const;

  Route route;
  RouteScore rating;
};

/// Searches one seat's routes by simulated annealing. Fills of any shape are computed exactly, and
/// each is discounted by the risk that a rival spoils it.
class Planner {
 public:
  Planner(const State& state, int seat, const RouteWeights& weights, std::vector<Rival> rivals);

  /// Anneals from `start` and from random routes, rating about `budget` routes, or fewer if
  /// time runs out.
  Plan search(const Route& start, int budget, Random& random,
              const std::function<bool()>& out_of_time) const;

  /// Rates the path's best prefix, or with `whole` the entire path.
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
  /// The gain that wins the game. A larger fill is worth no more.
  int enough_;
  double baseline_;
  int voronoi_now_;
  /// The distance from each neutral cell to the nearest rival. Set only if `erosion` is not 0.
  StepOfCell nearest_rival_{};
};

}  // namespace landgrab::bttc
