#include "bots/voronoi/grandmaster/grandmaster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "bots/voronoi/common/time_budget.hpp"
#include "bots/voronoi/common/unit_plans.hpp"
#include "bots/voronoi/grandmaster/opening_search.hpp"
#include "bots/voronoi/grandmaster/rush_search.hpp"
#include "bots/voronoi/grandmaster/strategy.hpp"
#include "core/stopwatch.hpp"
#include "search/weights_file.hpp"

namespace landgrab::voronoi {
namespace {

/// The changes of a course that a day may try. More would not fit the usual time bank.
constexpr int most_tries = 256;
/// The days between two tests of the network against a rush. Daily tests gain nothing.
constexpr int rush_test_period = 3;

std::vector<Parameter> grandmaster_parameters() {
  const auto integer = Parameter::integer;
  const auto real = Parameter::real;
  const SearchWeights usual;
  return {
      integer("budget", 64, 1, 1'000'000, "how much it searches; 1 is the network alone"),
      integer("opening", 1, 0, 1, "1 gives units straight courses until the armies meet"),
      integer("rushes", 1, 0, 1, "1 plans a defence against a rush that would beat the network"),
      real("focus", usual_focus, -1, 1,
           "the share of the army that is drawn towards the victim's home"),
      real("unit_price", usual_prices.unit, 0.8, 3, "what the network takes a unit to be worth"),
      real("kill_price", usual_prices.kill, 0.3, 1, "the same for an enemy, beside one of ours"),
      real("raid_price", usual_prices.raid, 0, 10, "the same for a cell at an enemy's home"),
      real("network", usual.network, 0, 10, "the worth of a logit of the network, in units"),
      real("safety", usual.safety, 0, 100, "the weight of our units' safety"),
      real("threat", usual.threat, 0, 100, "the weight of the enemies' safety"),
      real("margin", usual.margin, 0.1, 50, "the days of margin that make a link of ours safe"),
      real("enemy_margin", usual.enemy_margin, 0.1, 50, "the same for an enemy's link"),
      real("unit", usual.unit, 0, 100'000,
           "the worth of the army, in cells, shared among its units"),
      real("kill", usual.kill, 0, 5, "the worth of an enemy unit, beside one of ours"),
      real("caution", usual.caution, 0, 20,
           "the weight of the worst replies, for each share of moves guessed wrong"),
      real("raid", usual.raid, 0, 100, "the extra worth of a cell at an enemy's home"),
      Parameter::file("weights", "a network to use in place of the built-in one"),
  };
}

Strategy strategy_from(const Settings& settings) {
  const auto price = [&](const char* name) { return static_cast<float>(settings.real(name)); };
  return {{price("unit_price"), price("kill_price"), price("raid_price")},
          settings.real("focus"),
          {.network = settings.real("network"),
           .safety = settings.real("safety"),
           .threat = settings.real("threat"),
           .margin = settings.real("margin"),
           .enemy_margin = settings.real("enemy_margin"),
           .unit = settings.real("unit"),
           .kill = settings.real("kill"),
           .caution = settings.real("caution"),
           .raid = settings.real("raid")},
          settings.integer("budget")};
}

class Grandmaster final : public Bot<Voronoi> {
 public:
  Grandmaster(const Settings& settings, Seed seed)
      : budget_(settings.integer("budget")),
        searches_opening_(settings.integer("opening") == 1),
        searches_rushes_(settings.integer("rushes") == 1),
        network_(grandmaster_network(settings.file("weights"))),
        opening_(seed),
        rush_(Random::derive(seed, 1)),
        strategy_(strategy_from(settings)) {}

  void act(const View& view, Moves& moves, Notes& notes) override {
    moves.assign(view.army().size(), Move{});
    if (moves.empty()) return;
    if (!time_budget_.covers_today(view)) {
      notes.search_cut_short = true;
      return notes.say("standing still to save time");
    }
    const Stopwatch stopwatch;
    tracker_.observe(view.state);
    strategy_.begin_day(view, tracker_);
    const Courses courses = plan_courses(view);
    std::vector<FrontUnit> front = strategy_.judge_front(view, tracker_, *network_, courses);
    set_moves(view.army(), strategy_.choose_steps(view, tracker_, courses, front, likeliest),
              moves);
    if (notes.wanted) explain(view, front, notes);
    time_budget_.spend(stopwatch.elapsed());
  }

 private:
  Courses plan_courses(const View& view) {
    const int tries = std::min(budget_, most_tries);
    if (searches_rushes_ && budget_ > 1 && rush_.observe(view, tracker_)) {
      // Where the network holds, it wins far more cells than a plan does.
      if (view.state.day() >= next_rush_test_) {
        next_rush_test_ = view.state.day() + rush_test_period;
        needs_defence_ = !survives_rush(view);
      }
      if (needs_defence_) return rush_.plan(view, tracker_, tries);
    }
    return searches_opening_ ? opening_.plan(view, tracker_, tries) : Courses{};
  }

  /// Plays the usual way against the forecast rush, with copies of all that we remember.
  bool survives_rush(const View& today) const {
    SceneTracker tracker = tracker_;
    OpeningSearch opening = opening_;
    Strategy strategy = strategy_;
    State state = today.state;
    Day yesterday = today.yesterday;
    const View view{today.seat, state, yesterday, {}, today.time_left};
    for (int day = 0; day < rush_.horizon(); ++day) {
      if (day > 0) {
        state.begin_day();
        tracker.observe(state);
        strategy.begin_day(view, tracker);
      }
      const Courses courses = searches_opening_ ? opening.plan(view, tracker, 0) : Courses{};
      std::vector<FrontUnit> front = strategy.judge_front(view, tracker, *network_, courses);
      PerSeat<Moves> moves = rush_.enemy_moves(state);
      set_moves(view.army(), strategy.choose_steps(view, tracker, courses, front, likeliest),
                moves[view.seat]);
      state.finish_day(moves, yesterday);
      if (view.army().empty()) return false;
    }
    return true;
  }

  /// Draws each step of the front, and in grey what the network alone would have done instead.
  static void explain(const View& view, const std::vector<FrontUnit>& front, Notes& notes) {
    for (const FrontUnit& unit : front) {
      const Point from = place_of(view.army()[unit.index]);
      const auto draw = [&](int action, std::string_view colour) {
        const Point to = from + step_of(action) * 2;
        notes.draw(
            fmt::format("@line {:.1f} {:.1f} {:.1f} {:.1f}{}", from.x, from.y, to.x, to.y, colour));
      };
      const int first_thought = likeliest(unit.judgement.logits);
      if (first_thought != unit.action) draw(first_thought, " grey");
      draw(unit.action, "");
    }
    notes.say(fmt::format("{} at the front, {} marching", front.size(),
                          view.army().size() - front.size()));
  }

  int budget_;
  bool searches_opening_;
  bool searches_rushes_;
  std::shared_ptr<const Network> network_;
  TimeBudget time_budget_;
  SceneTracker tracker_;
  OpeningSearch opening_;
  RushSearch rush_;
  int next_rush_test_ = 0;
  bool needs_defence_ = false;
  Strategy strategy_;
};

}  // namespace

std::shared_ptr<const Network> grandmaster_network(const std::string& path) {
  if (!path.empty()) return read_weights(path, "voronoi");
  static const std::shared_ptr<const Network> built_in = parse_weights(
#include "voronoi_weights.inc"
      , "voronoi");
  return built_in;
}

BotRecipe<Voronoi> grandmaster_bot() {
  return recipe_for<Voronoi, Grandmaster>(
      {"grandmaster", "moves its front by a trained network and an exact search of the next day",
       grandmaster_parameters(), 4});
}

}  // namespace landgrab::voronoi
