#include "bots/voronoi/grandmaster/grandmaster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bots/voronoi/common/time_budget.hpp"
#include "bots/voronoi/grandmaster/endgame_search.hpp"
#include "bots/voronoi/grandmaster/forecast.hpp"
#include "bots/voronoi/grandmaster/goal_assigner.hpp"
#include "bots/voronoi/grandmaster/opening_search.hpp"
#include "bots/voronoi/grandmaster/step_planner.hpp"
#include "bots/voronoi/grandmaster/waypoint_planner.hpp"
#include "core/stopwatch.hpp"
#include "search/weights_file.hpp"

namespace landgrab::voronoi {
namespace {

/// A pass of the search costs about our searched units times all units in the search. Above the
/// first of these loads the budget shrinks in proportion. Above the second the fallback plays, and
/// it plays on until the load is a tenth lower.
constexpr double full_budget_load = 25'000;
constexpr double highest_load = 110'000;

/// The places that a unit tries in one pass.
constexpr int most_tries = 16;
/// The value of a step along an opening course or to an endgame target, as a share of a unit's.
constexpr double course_pull = 0.08;

class Grandmaster final : public Bot<Voronoi> {
 public:
  Grandmaster(const Settings& settings, Seed seed, const BotRecipe<Voronoi>& fallback)
      : weights_(settings),
        network_(grandmaster_network(settings.file("weights"))),
        opening_(seed),
        endgame_(Random::derive(seed, 2 + max_horizons)),
        replies_(Random::derive(seed, 1 + max_horizons)),
        step_planner_(weights_, Random::derive(seed, 0)),
        fallback_(fallback.make(Settings(fallback.info.parameters), seed)) {
    for (int horizon = 0; horizon < weights_.horizons; ++horizon)
      planners_.emplace_back(weights_, horizon, Random::derive(seed, 1 + horizon));
  }

  void act(const View& view, Moves& moves, Notes& notes) override {
    moves.assign(view.army().size(), Move{});
    if (moves.empty()) return;
    if (!time_budget_.covers_today(view)) {
      notes.search_cut_short = true;
      return notes.say("standing still to save time");
    }
    const Stopwatch stopwatch;
    Duration optional_time{};
    observe(view);
    if (is_crowded_) {
      fallback_->act(view, moves, notes);
    } else {
      const double share = std::min(1.0, full_budget_load / load_);
      const Effort effort(static_cast<int>(std::ceil(weights_.budget * share)));
      choose_goals(view, effort);
      optional_time = plan_waypoints(view, effort.waypoint_tries, stopwatch, notes);
      set_moves(view.army(), choose_steps(view, effort), moves);
      if (notes.wanted) explain(notes);
    }
    time_budget_.spend(stopwatch.elapsed() - optional_time);
  }

 private:
  void observe(const View& view) {
    predictor_.observe(view.state, view.seat);
    targets_.observe(view);
    forecast_enemies(view, predictor_, 0, tomorrow_);
    plans_.update(view.army(), tomorrow_.expected_field, view.state.rules().home(view.seat));

    const Intents known = std::exchange(intents_, {});
    for (const Unit& unit : view.army()) {
      const auto found = std::ranges::lower_bound(known, unit.id, {}, &Intent::id);
      intents_.push_back(found != known.end() && found->id == unit.id ? *found : Intent{unit.id});
    }

    std::size_t units = plans_.searched.size();
    for (const Army& army : tomorrow_.enemies) units += army.size();
    load_ = static_cast<double>(plans_.searched.size() * units);
    is_crowded_ = load_ > highest_load * (is_crowded_ ? 0.9 : 1);
  }

  void choose_goals(const View& view, const Effort& effort) {
    network_.observe(view.state);
    step_values_.appraise(view, weights_.step_values, targets_, predictor_);
    plan_values_.appraise(view, weights_.plan_values, targets_, predictor_);
    assign_goals(view, tomorrow_, targets_, step_values_, weights_, plans_, intents_);
    if (weights_.searches_opening) opening_.plan(view, network_, effort.opening_tries, plans_);
    if (weights_.searches_endgame)
      endgame_.plan(view, predictor_, plans_, effort.endgame_tries, intents_);
    for (int index = 0; Intent & intent : intents_) {
      std::optional<Point>& course = plans_.units[index++].course;
      if (course && intent.target) course = intent.target;
      if (const auto& goal = intent.target ? intent.target : course) {
        intent.goal = *goal;
        intent.pull = course_pull * step_values_.unit;
      }
    }
  }

  /// Returns the time of the passes after the first, which run only while the day's share of the
  /// bank lasts.
  Duration plan_waypoints(const View& view, int tries, const Stopwatch& today, Notes& notes) {
    if (tries == 0) {
      for (const int index : plans_.searched)
        intents_[index].waypoints.fill({plans_.units[index].place});
      return {};
    }
    const int passes = (tries + most_tries - 1) / most_tries;
    const auto improve_all = [&] {
      for (WaypointPlanner& planner : planners_)
        planner.improve(view, plan_values_, plans_, tries / passes, intents_);
    };
    for (WaypointPlanner& planner : planners_)
      planner.begin_day(view, predictor_, plans_, intents_);
    improve_all();

    const Duration needed = today.elapsed();
    // A few days' worth stays in the bank to the end, for the work that cannot be cut.
    const int days_left = view.state.rules().days - view.state.day() + 1;
    const Duration allowed = view.time_left / (days_left + 4) - needed;
    for (int pass = 1; pass < passes; ++pass) {
      if (today.elapsed() > allowed) {
        notes.search_cut_short = true;
        break;
      }
      improve_all();
    }
    return today.elapsed() - needed;
  }

  std::vector<Point> choose_steps(const View& view, const Effort& effort) {
    if (!effort.searches_steps) return steps_of_network(view);
    for (const int index : plans_.searched)
      intents_[index].network_step =
          mean_step(network_.policy(view.seat, index, grandmaster_prices));
    replies_.guess(view.seat, predictor_, network_,
                   weights_.searches_replies ? effort.scenarios : 0);
    const int passes = std::min(effort.step_passes, weights_.most_passes);
    return step_planner_.steps(view, tomorrow_, step_values_, plans_, passes, replies_, intents_);
  }

  std::vector<Point> steps_of_network(const View& view) const {
    std::vector<Point> steps;
    for (int index = 0; const UnitPlan& plan : plans_.units) {
      const Policy policy = network_.policy(view.seat, index++, grandmaster_prices);
      const auto likeliest = static_cast<int>(std::ranges::max_element(policy) - policy.begin());
      const Point aim = plan.course.value_or(plan.place + step_of(likeliest));
      steps.push_back(advanced(plan.place, within_board(aim, view.state.rules().size)));
    }
    return steps;
  }

  /// Draws each searched unit's path through its waypoints.
  void explain(Notes& notes) const {
    int searched = 0;
    for (const int index : plans_.searched) {
      const Intent& intent = intents_[index];
      searched += intent.waypoints[0].is_searched ? 1 : 0;
      Point from = plans_.units[index].place;
      for (const Waypoint& waypoint : std::span(intent.waypoints).first(planners_.size())) {
        const Point to = waypoint.place;
        if (distance(from, to) < 1) continue;
        notes.draw(fmt::format("@line {:.1f} {:.1f} {:.1f} {:.1f}{}", from.x, from.y, to.x, to.y,
                               waypoint.is_searched ? "" : " grey"));
        from = to;
      }
    }
    notes.say(
        fmt::format("{} at the front, {} marching", searched, std::ssize(intents_) - searched));
  }

  SearchWeights weights_;
  TimeBudget time_budget_;
  MovePredictor predictor_{true};
  TargetSelector targets_;
  Valuation step_values_;
  Valuation plan_values_;
  EnemyForecast tomorrow_;
  UnitPlans plans_;
  Intents intents_;
  PolicyNetwork network_;
  OpeningSearch opening_;
  EndgameSearch endgame_;
  ReplySearch replies_;
  /// A deque, since a planner holds pointers into itself and must not move.
  std::deque<WaypointPlanner> planners_;
  StepPlanner step_planner_;
  double load_ = 0;
  bool is_crowded_ = false;
  std::unique_ptr<Bot<Voronoi>> fallback_;
};

}  // namespace

std::shared_ptr<const Network> grandmaster_network(const std::string& path) {
  if (!path.empty()) return read_weights(path, "voronoi");
  static const std::shared_ptr<const Network> built_in = parse_weights(
#include "voronoi_weights.inc"
      , "voronoi");
  return built_in;
}

BotRecipe<Voronoi> grandmaster_bot(const BotRecipe<Voronoi>& fallback) {
  return {{"grandmaster",
           "searches formations days ahead and replies today, guided by a trained network",
           SearchWeights::parameters()},
          [fallback](const Settings& settings, Seed seed) {
            return std::make_unique<Grandmaster>(settings, seed, fallback);
          }};
}

}  // namespace landgrab::voronoi
