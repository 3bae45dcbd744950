#include "bots/voronoi/grandmaster/search_weights.hpp"

#include <algorithm>

namespace landgrab::voronoi {
namespace {

SafetyWeights safety_weights(const Settings& settings) {
  return {settings.real("safety"),
          settings.real("threat"),
          {static_cast<float>(settings.real("margin"))},
          {static_cast<float>(settings.real("enemy_margin"))}};
}

ValuationWeights valuation_weights(const Settings& settings) {
  return {.unit = settings.real("unit"),
          .unit_floor = 28,
          .kill = settings.real("kill"),
          .caution = settings.real("caution"),
          .least_risk = 0.03,
          .raid = settings.real("raid"),
          .raid_range = 0.11,
          .focus = 2.2,
          .hearth = 1,
          .guard = 0.8,
          .truce = 0.3,
          .ties = 0,
          .days_to_earn = 100};
}

}  // namespace

Effort::Effort(int budget)
    : searches_steps(budget >= 2),
      opening_tries(std::min(budget, 200)),
      endgame_tries(budget >= 8 ? std::min(budget / 2, 200) : 0),
      waypoint_tries(budget >= 8 ? std::max(std::min(budget / 2, 16), budget / 4) : 0),
      step_passes(budget >= 32 ? 2 : 1),
      scenarios(budget >= 32 ? std::min(budget / 4, 64) : 0) {}

SearchWeights::SearchWeights(const Settings& settings)
    : budget(settings.integer("budget")),
      most_passes(settings.integer("passes")),
      searches_replies(settings.integer("replies") == 1),
      searches_opening(settings.integer("opening") == 1),
      searches_endgame(settings.integer("endgame") == 1),
      horizons(settings.integer("horizons")),
      reach(settings.real("reach")),
      follow(settings.real("follow")),
      probes(settings.integer("probes")),
      network(settings.real("network")),
      push(settings.real("push")),
      march(settings.real("march")),
      engaged(settings.real("engaged")),
      step_safety(safety_weights(settings)),
      plan_safety(step_safety),
      step_values(valuation_weights(settings)),
      plan_values(step_values) {
  // Days ahead, the enemies' exact cells are unknown: the margins stand for that risk.
  plan_values.caution = 0;
  plan_values.least_risk = 0;
  // Kills and losses that are days away are also less sure than tomorrow's.
  plan_values.kill *= 0.6;
  plan_safety.own *= 0.7;
  plan_safety.enemy *= 0.7;
}

std::vector<Parameter> SearchWeights::parameters() {
  const auto integer = Parameter::integer;
  const auto real = Parameter::real;
  return {
      integer("budget", 64, 1, 1'000'000,
              "how much it searches; 1 is the network alone, and the most spends the time bank"),
      integer("passes", 2, 1, 2, "how often each unit may choose today's step"),
      integer("replies", 1, 0, 1, "1 tries its steps against the enemies' likely replies"),
      integer("opening", 1, 0, 1, "1 gives units straight courses until the armies meet"),
      integer("endgame", 1, 0, 1, "1 chooses goals by rollouts in the last days"),
      integer("horizons", 2, 0, 3, "how many future times it plans for"),
      real("reach", 3, 1, 20, "the days to the first horizon; each next is 2.5 times as far"),
      real("follow", 0.42, 0, 5, "the share of a waypoint's gain that draws a unit to it"),
      integer("probes", 4, 0, 1000, "places that a unit tries on its own before it steps"),
      real("safety", 5.5, 0, 100, "the weight of our units' safety"),
      real("threat", 3, 0, 100, "the weight of the enemies' safety"),
      real("margin", 2.7, 0.1, 50, "the days of margin that make a link of ours safe"),
      real("enemy_margin", 3.3, 0.1, 50, "the same for an enemy's link"),
      real("network", 0.12, 0, 10, "the worth of the step that the network takes, in units"),
      real("push", 0.035, 0, 1, "the worth of a step towards an enemy's home, in units"),
      real("march", 0.006, 0, 1, "the worth of a reserve's step towards the front, in units"),
      real("engaged", 0.55, 0, 10, "what a unit must add, in units, not to count as a reserve"),
      real("unit", 18000, 0, 100'000, "the worth of the army, in cells, shared among its units"),
      real("kill", 0.55, 0, 5, "the worth of an enemy unit, beside one of ours"),
      real("caution", 2, 0, 20,
           "the weight of the worst replies, for each share of moves guessed wrong"),
      real("raid", 4.1, 0, 100, "the extra worth of a cell at an enemy's home"),
      Parameter::file("weights", "a network to use in place of the built-in one"),
  };
}

}  // namespace landgrab::voronoi
