#include "bots/voronoi/champion/weights.hpp"

namespace landgrab::voronoi {
namespace {

struct Weight {
  double Weights::*member;
  Parameter parameter;
};

std::vector<Weight> all_weights() {
  const auto integer = Parameter::integer;
  const auto real = Parameter::real;
  return {
      {&Weights::budget, integer("budget", 2000, 50, 1'000'000, "places weighed in a day's plan")},
      {&Weights::unit,
       real("unit", 7100, 0, 100'000, "the worth of the army, in cells, shared among its units")},
      {&Weights::unit_floor, real("unit_floor", 28, 1, 10'000, "what each unit is worth besides")},
      {&Weights::kill, real("kill", 0.69, 0, 5, "the worth of an enemy unit, beside one of ours")},
      {&Weights::caution,
       real("caution", 0.4, 0, 5,
            "the weight of the worst replies, for each share of moves guessed wrong")},
      {&Weights::least_risk,
       real("least_risk", 0.03, 0, 1, "their weight against an enemy that never surprises")},
      {&Weights::opening,
       real("opening", 0.55, 0, 5, "the opening's days, beside the board's side")},
      {&Weights::foresight,
       real("foresight", 0.34, 0.02, 1, "how far it looks ahead, in the same measure")},
      {&Weights::contact,
       real("contact", 13, 0, 100, "the range to an enemy at which a unit's opening ends")},
      {&Weights::advance,
       real("advance", 0.27, 0, 2, "how much of the way to us an enemy is expected to come")},
      {&Weights::fan,
       real("fan", 0.77, 0, 1, "how fast the enemies' next recruits are expected to spread")},
      {&Weights::resolve,
       real("resolve", 0.4, 0, 100, "the cells a day that a change of course must gain")},
      {&Weights::lead,
       real("lead", 0.35, 0, 1, "days looked ahead, for each cell between the armies")},
      {&Weights::reach, real("reach", 6, 1, 20, "how far a unit at the front looks for a post")},
      {&Weights::patience,
       real("patience", 11, 1, 1000, "the days of marching that halve a post's worth")},
      {&Weights::loyalty, real("loyalty", 0.07, 0, 2, "how much better a new post must be")},
      {&Weights::momentum, real("momentum", 25, 0, 1000, "how much a reserve dislikes turning")},
      {&Weights::pull,
       real("pull", 0.7, 0, 5, "the share of a post's worth that a step to it gains")},
      {&Weights::raid, real("raid", 3.2, 0, 100, "the extra worth of a cell at an enemy's home")},
      {&Weights::raid_range,
       real("raid_range", 0.11, 0.01, 2, "how far that reaches, as a share of the board's side")},
      {&Weights::focus,
       real("focus", 2.2, 0, 20, "how much more all that counts for the chosen victim")},
      {&Weights::hearth, real("hearth", 1, 0, 100, "the extra worth of a cell at our own home")},
      {&Weights::guard,
       real("guard", 0.8, 0, 2, "the guard's distance from home, beside the nearest enemy's")},
      {&Weights::truce,
       real("truce", 0.3, 0, 1, "how far a quiet neighbour's cells and units are spared")},
      {&Weights::ties, real("ties", 0, 0, 1, "the worth of a disputed cell, beside one of ours")},
      {&Weights::predict, integer("predict", 1, 0, 1, "0 expects every enemy to stand still")},
      {&Weights::inside, integer("inside", 1, 0, 1, "0 ignores where in its cell a unit stands")},
      {&Weights::centres, integer("centres", 0, 0, 1, "1 keeps every unit on a cell's centre")},
  };
}

}  // namespace

Weights::Weights(const Settings& settings) {
  for (const auto& [member, parameter] : all_weights())
    this->*member = settings.real(parameter.name);
}

std::vector<Parameter> Weights::parameters() {
  std::vector<Parameter> parameters;
  for (const Weight& weight : all_weights()) parameters.push_back(weight.parameter);
  return parameters;
}

}  // namespace landgrab::voronoi
