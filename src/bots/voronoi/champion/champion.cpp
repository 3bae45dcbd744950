#include "bots/voronoi/champion/champion.hpp"

#include <fmt/format.h>

#include "bots/voronoi/champion/move_planner.hpp"
#include "bots/voronoi/champion/opening_planner.hpp"
#include "bots/voronoi/champion/post_assigner.hpp"
#include "bots/voronoi/common/time_budget.hpp"
#include "core/stopwatch.hpp"

namespace landgrab::voronoi {
namespace {

class Champion final : public Bot<Voronoi> {
 public:
  Champion(const Settings& settings, Seed seed)
      : weights_(settings),
        predictor_(weights_.predict != 0),
        post_assigner_(weights_, seed),
        opening_(weights_, seed),
        move_planner_(weights_) {}

  void act(const View& view, Moves& moves, Notes& notes) override {
    moves.assign(view.army().size(), Move{});
    if (moves.empty()) return;
    if (!time_budget_.covers_today(view)) {
      notes.search_cut_short = true;
      return notes.say("standing still to save time");
    }
    const Stopwatch stopwatch;
    choose_moves(view, moves);
    if (notes.wanted) explain(view, notes);
    time_budget_.spend(stopwatch.elapsed());
  }

 private:
  void choose_moves(const View& view, Moves& moves) {
    const Army& army = view.army();
    predictor_.observe(view.state, view.seat);
    targets_.observe(view);
    valuation_.appraise(view, weights_, targets_, predictor_);
    tomorrow_.look_at_tomorrow(view, predictor_, weights_);
    further_.look_further(view, predictor_, weights_);
    plans_.update(army, tomorrow_.expected_field, view.state.rules().home(view.seat));

    post_assigner_.plan(view, further_, valuation_, static_cast<int>(weights_.budget), plans_);
    opening_.plan(view, predictor_, targets_, tomorrow_.expected_field, plans_);
    set_moves(army, move_planner_.steps(view, tomorrow_, valuation_, plans_), moves);
  }

  void explain(const View& view, Notes& notes) const {
    constexpr int most_lines = 24;
    int lines = 0;
    for (const int index : plans_.searched) {
      const UnitPlan& plan = plans_.units[index];
      const Point post = plan.course.value_or(centre_of(plan.post));
      if (distance(plan.place, post) < 2 || ++lines > most_lines) continue;
      notes.draw(fmt::format("@line {:.1f} {:.1f} {:.1f} {:.1f}{}", plan.place.x, plan.place.y,
                             post.x, post.y, plan.is_reserve ? " grey" : ""));
    }
    std::string stances;
    for (int seat = 0; seat < seats; ++seat) {
      constexpr std::array names{"attack", "answer", "quiet with"};
      if (seat == view.seat) continue;
      stances += fmt::format("{}{} {}", stances.empty() ? "" : ", ",
                             names.at(static_cast<std::size_t>(targets_.towards(seat))), seat);
    }
    notes.say(stances);
  }

  Weights weights_;
  TimeBudget time_budget_;
  MovePredictor predictor_;
  TargetSelector targets_;
  Valuation valuation_;
  EnemyForecast tomorrow_;
  EnemyForecast further_;
  UnitPlans plans_;
  PostAssigner post_assigner_;
  OpeningPlanner opening_;
  MovePlanner move_planner_;
};

}  // namespace

BotRecipe<Voronoi> champion_bot() {
  return recipe_for<Voronoi, Champion>(
      {"champion", "searches posts and moves with exact supply, against predicted enemies",
       Weights::parameters()});
}

}  // namespace landgrab::voronoi
