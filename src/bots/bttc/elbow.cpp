#include "bots/bttc/elbow.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "bots/bttc/minimax.hpp"
#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

struct Coefficients {
  /// The names of those for four players end in "_4".
  Coefficients(const Settings& settings, const std::string& suffix)
      : cells(settings.real("cells" + suffix)),
        efficiency(settings.real("efficiency" + suffix)),
        voronoi_next(settings.real("voronoi_next" + suffix)),
        voronoi_last(settings.real("voronoi_last" + suffix)) {}

  double cells;
  double efficiency;
  double voronoi_next;
  double voronoi_last;
};

class ElbowBot final : public Bot<BackToTheCode> {
 public:
  ElbowBot(const Settings& settings, Seed /*seed*/)
      : for_three_(settings, ""),
        for_four_(settings, "_4"),
        duel_(settings.real("duel_voronoi"), settings.integer("duel_budget")),
        hands_over_(settings.integer("duel") == 1) {}

  void act(const View& view, Order& order, Notes& notes) override {
    const State& state = view.state;
    if (state.seats == 2 && hands_over_) {
      order = Order::towards(duel_.choose(state));
      return;
    }
    const Cell pawn = view.me().pawn;
    const bool rewound = state.round <= std::exchange(last_round_, state.round);
    if (rewound || (elbow_ && elbow_->target == pawn)) elbow_.reset();
    if (elbow_ && closing_) review_closure(state);
    if (!elbow_) adopt(best_elbow(state), state);

    const Elbow elbow = elbow_ ? *elbow_ : Elbow{nearest_neutral(state)};
    order = Order::towards(elbow.step_from(pawn));
    draw_path(pawn, elbow.path_from(pawn), notes);
  }

 private:
  static double efficiency_of(const Elbow& elbow, const State& state) {
    return 1.0 * elbow.cells_taken(state, 0) / distance(state.players[0].pawn, elbow.target);
  }

  /// The best of both elbows to each cell that we reach first, if any scores above `least`.
  template <class Rate>
  static std::optional<Elbow> scan(const State& state, double least, Rate rate) {
    const Cell pawn = state.players[0].pawn;
    std::optional<Elbow> best;
    reached_first(state, 0, pawn).for_each([&](Cell target) {
      if (target == pawn) return;
      for (const Elbow elbow : {Elbow{target, true}, Elbow{target, false}}) {
        const double score = rate(elbow);
        if (score <= least) continue;
        least = score;
        best = elbow;
      }
    });
    return best;
  }

  std::optional<Elbow> best_elbow(const State& state) const {
    const Coefficients& weights = state.seats == 4 ? for_four_ : for_three_;
    const Cell pawn = state.players[0].pawn;
    return scan(state, -HUGE_VAL, [&](const Elbow& elbow) {
      const double cells = elbow.cells_taken(state, 0);
      return weights.cells * cells + weights.efficiency * cells / distance(pawn, elbow.target) +
             weights.voronoi_next * voronoi_count(state, 0, elbow.step_from(pawn)) +
             weights.voronoi_last * voronoi_count(state, 0, elbow.target);
    });
  }

  void review_closure(const State& state) {
    const double efficiency = efficiency_of(*elbow_, state);
    if (efficiency <= 1) {
      elbow_.reset();  // An enemy has spoilt it.
      return;
    }
    const auto rate = [&](const Elbow& elbow) { return efficiency_of(elbow, state); };
    if (const auto better = scan(state, efficiency, rate)) elbow_ = better;
  }

  void adopt(std::optional<Elbow> elbow, const State& state) {
    elbow_ = elbow;
    closing_ = elbow && efficiency_of(*elbow, state) > 1;
  }

  Coefficients for_three_;
  Coefficients for_four_;
  Minimax duel_;
  bool hands_over_;
  std::optional<Elbow> elbow_;
  /// Whether the elbow surrounded something when it was chosen.
  bool closing_ = false;
  int last_round_ = 0;
};

}  // namespace

Path Elbow::path_from(Cell cell) const {
  Path path;
  while (cell != target) path.push_back(cell = step_from(cell));
  return path;
}

int Elbow::cells_taken(const State& state, int seat) const {
  Walk walk(state, seat);
  int cells = 0;
  for (Cell cell = state.players[seat].pawn; cell != target;)
    cells += walk.step_on(cell = step_from(cell));
  return cells;
}

BotRecipe<BackToTheCode> elbow_bot() {
  std::vector<Parameter> parameters;
  const auto add = [&](const std::string& name, double for_three, double for_four,
                       const std::string& help) {
    parameters.push_back(Parameter::real(name, for_three, -100, 100, help));
    parameters.push_back(
        Parameter::real(name + "_4", for_four, -100, 100, "the same with four players"));
  };
  add("cells", 1.317, 1.232, "the score of a cell taken");
  add("efficiency", 5, 5, "of a cell taken per round");
  add("voronoi_next", 0.2968, 0.1716, "of a cell reached first from the next cell");
  add("voronoi_last", 0.0554, 0.0787, "of a cell reached first from the last cell");
  parameters.push_back(Parameter::integer("duel", 1, 0, 1, "1 hands a duel over to minimax"));
  for (Parameter& parameter : minimax_parameters("duel_"))
    parameters.push_back(std::move(parameter));
  return recipe_for<BackToTheCode, ElbowBot>(
      {"elbow", "walks the best path with one corner to a cell that it reaches first", parameters});
}

}  // namespace landgrab::bttc
