#include "bots/bttc/champion/champion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bots/bttc/champion/endgame.hpp"
#include "bots/bttc/champion/planner.hpp"
#include "bots/bttc/champion/rival_predictor.hpp"
#include "bots/bttc/reach.hpp"
#include "bots/bttc/round_history.hpp"
#include "core/stopwatch.hpp"

namespace landgrab::bttc {
namespace {

/// The weights that depend on the number of players.
struct WeightsByPlayers {
  WeightsByPlayers(const Settings& settings, int players) {
    const auto get = [&](std::string_view name) {
      return settings.real(fmt::format("{}_{}", name, players));
    };
    weights = {get("overhead"), get("pace"),    get("trust"),   get("hostility"),  get("reaction"),
               get("contest"),  get("voronoi"), get("erosion"), get("commitment"), get("depth")};
    spite = get("spite");
    guard = get("guard");
    back_gain = get("back_gain");
    review = static_cast<int>(get("review"));
    learns = get("learning") == 1;
  }

  RouteWeights weights;
  double spite;
  double guard;
  double back_gain;
  int review;
  bool learns;
};

struct Rewind {
  int rounds = 0;
  Plan plan;
  double gain = 0;
};

class Champion final : public Bot<BackToTheCode> {
 public:
  Champion(const Champion&) = delete;
  Champion& operator=(const Champion&) = delete;
  Champion(const Settings& settings, Seed seed)
      : by_players_{WeightsByPlayers(settings, 2), WeightsByPlayers(settings, 3),
                    WeightsByPlayers(settings, 4)},
        budget_(settings.integer("budget")),
        stop_(std::chrono::milliseconds(settings.integer("stop_ms"))),
        solves_endgames_(settings.integer("endgame") == 1),
        random_(seed) {}

  void act(const View& view, Order& order, Notes& notes) override {
    stopwatch_ = {};
    cut_short_ = false;
    order = decide(view, notes);
    notes.search_cut_short = cut_short_;
  }

 private:
  Order decide(const View& view, Notes& notes) {
    const State& state = view.state;
    const Cell pawn = view.me().pawn;
    history_.observe(state);
    // A board that is nearly full has few routes worth rating.
    routes_ = static_cast<int>(budget_ * std::min(1.0, (state.neutral.count() + 50) / 500.0));
    const double hoped = plan_.rating.cells;

    for (int seat = 1; seat < state.seats; ++seat) {
      if (!state.players[seat].alive) continue;
      const int routes = routes_ / (Forecast::guess_count * (state.seats - 1));
      predictors_[seat].update(seat, history_, routes, tuning().learns, random_, out_of_time_);
      forecasts_[seat] = predictors_[seat].forecast();
      draw_path(state.players[seat].pawn, predictors_[seat].path(0), notes, "grey");
    }
    plan_.route.follow(pawn);
    const Planner planner(state, 0, tuning().weights, rivals_in(state));
    plan_ = search(planner, plan_.route, routes_);

    if (view.me().can_go_back && should_consider_rewind(hoped)) {
      if (const int rounds = choose_rewind(); rounds > 0) return Order::back(rounds);
    }
    const Path path = plan_.path_from(pawn);
    Order order = Order::towards(path.empty() ? nearest_neutral(state) : path.front());
    if (solves_endgames_ && state.seats == 2 && state.players[1].alive) {
      if (const auto target = solve_race(state, 10 * budget_)) order = Order::towards(*target);
    }
    if (leads_on_a_shared_cell(state)) order = Order::towards(pawn);
    draw_path(pawn, path, notes);
    if (notes.wanted) notes.say(fmt::format("{:.0f} cells in {}", plan_.rating.cells, path.size()));
    return order;
  }

  const WeightsByPlayers& tuning() const {
    return by_players_[history_.ago(0).seats - min_players];
  }

  Plan search(const Planner& planner, const Route& start, int budget) {
    return planner.search(start, budget, random_, out_of_time_);
  }

  /// Rank is what counts, so a rival matters as far as its score is near ours or above it.
  std::vector<Rival> rivals_in(const State& state) const {
    std::vector<Rival> rivals;
    const double doubt = 10 + state.neutral.count() / 4.0;
    for (int seat = 1; seat < state.seats; ++seat) {
      const double lead = std::max(0, state.players[0].score - state.players[seat].score) / doubt;
      const double spite = tuning().spite / (state.seats == 2 ? 1 : 1 + lead * lead);
      const Player& rival = state.players[seat];
      if (!rival.alive) continue;
      rivals.push_back(
          {rival.pawn, &forecasts_[seat], spite, rival.can_go_back ? tuning().guard : 0});
    }
    return rivals;
  }

  /// Comparing the rewinds costs several rounds' work, so it is done only after a rival's fill or
  /// a lost plan, and at regular reviews, which catch a plan that has lost its value gradually.
  bool should_consider_rewind(double hoped) const {
    constexpr int notable = 8;
    if (history_.just_rewound() || history_.length() == 0) return false;
    const State& now = history_.ago(0);
    if (tuning().review > 0 && now.round > 15 && (now.round - 1) % tuning().review == 0)
      return true;
    const auto gain = [&](int seat) {
      return now.players[seat].score - history_.ago(1).players[seat].score;
    };
    for (int seat = 1; seat < now.seats; ++seat) {
      if (gain(seat) >= notable) return true;
    }
    return hoped - gain(0) - plan_.rating.cells >= 2 * notable;
  }

  static double surplus(const RouteScore& rating) { return rating.cells - rating.steps; }

  /// Plans from a past round against what the rivals then did, and compares with what we did.
  Rewind rate_rewind(int rounds, const Route& start, int budget) {
    State past = history_.ago(rounds);
    for (int seat = 1; seat < past.seats; ++seat) {
      past.players[seat].alive = history_.ago(0).players[seat].alive;
      if (!past.players[seat].alive) continue;
      forecasts_[seat].clear();
      const Path steps = history_.last_steps(seat, rounds);
      for (int guess = 0; guess < Forecast::guess_count; ++guess)
        forecasts_[seat].add_guess(guess, past, seat, steps);
    }
    const Plan plan = search(Planner(past, 0, tuning().weights, rivals_in(past)), start, budget);
    const RouteWeights hindsight{.trust = 1, .contest = tuning().weights.contest};
    const RouteScore played =
        Planner(past, 0, hindsight, rivals_in(past)).rate(history_.last_steps(0, rounds), true);
    return {rounds, plan, surplus(plan.rating) - surplus(played)};
  }

  /// Rates every rewind roughly and the best three carefully. Returns 0 unless one gains enough
  /// to give up the BACK, which is less as the board fills.
  int choose_rewind() {
    std::vector<Rewind> rewinds;
    for (int rounds = 1; rounds <= std::min(max_rewind, history_.length()); ++rounds) {
      const Route start = rewinds.empty() ? Route() : rewinds.back().plan.route;
      rewinds.push_back(rate_rewind(rounds, start, routes_ / 12));
    }
    std::ranges::stable_sort(rewinds, std::greater(), &Rewind::gain);
    rewinds.resize(std::min<std::size_t>(rewinds.size(), 3));
    const double price = tuning().back_gain * history_.ago(0).neutral.count() / area;
    Rewind best{0, plan_, price + surplus(plan_.rating)};
    for (const Rewind& rough : rewinds) {
      const Rewind rewind = rate_rewind(rough.rounds, rough.plan.route, routes_ / 4);
      if (rewind.gain > best.gain) best = rewind;
    }
    plan_ = best.plan;
    return best.rounds;
  }

  /// While a rival shares our neutral cell, neither gets it, and if nobody moves the game ends.
  static bool leads_on_a_shared_cell(const State& state) {
    const Player& me = state.players[0];
    return state.seats == 2 && state.neutral.has(me.pawn) && me.score > state.players[1].score;
  }

  std::array<WeightsByPlayers, 3> by_players_;
  int budget_;
  int routes_ = 0;
  Duration stop_;
  Stopwatch stopwatch_;
  bool cut_short_ = false;
  std::function<bool()> out_of_time_ = [this] { return cut_short_ = stopwatch_.elapsed() > stop_; };
  bool solves_endgames_;
  Random random_;
  RoundHistory history_;
  Plan plan_;
  PerSeat<RivalPredictor> predictors_;
  PerSeat<Forecast> forecasts_;
};

}  // namespace

BotRecipe<BackToTheCode> champion_bot() {
  std::vector<Parameter> parameters{Parameter::integer(
      "budget", 4000, 100, 1'000'000, "most routes rated in a round, and as many for the rivals")};
  parameters.push_back(Parameter::integer("stop_ms", 85, 1, 1'000'000,
                                          "the processor time at which a round's search stops"));
  const auto add = [&](const std::string& name, std::array<double, 3> presets, double low,
                       double high, const std::string& help) {
    parameters.push_back(Parameter::real(name + "_2", presets[0], low, high, help));
    parameters.push_back(Parameter::real(name + "_3", presets[1], low, high, "for three players"));
    parameters.push_back(Parameter::real(name + "_4", presets[2], low, high, "for four players"));
  };
  const auto defaults = [](double RouteWeights::*weight) {
    return std::array{duel_weights.*weight, crowd_weights.*weight, crowd_weights.*weight};
  };
  add("overhead", defaults(&RouteWeights::overhead), 0, 200,
      "rounds added to each plan; favours large ones");
  add("pace", defaults(&RouteWeights::pace), 0, 5,
      "the cells that each of those rounds is taken to gain");
  add("trust", defaults(&RouteWeights::trust), 0, 1,
      "how far the guesses at rivals' paths are believed");
  add("hostility", defaults(&RouteWeights::hostility), 0, 1,
      "the chance that a rival with time to spare spoils a fill");
  add("reaction", defaults(&RouteWeights::reaction), 0.1, 100,
      "the spare rounds at which it is half that");
  add("commitment", defaults(&RouteWeights::commitment), 0, 1,
      "how far those rounds count from the end of its own plan");
  add("depth", defaults(&RouteWeights::depth), 0, 1,
      "how far they count to a fill's middle, not its edge");
  add("contest", defaults(&RouteWeights::contest), 0, 3,
      "the extra worth of a cell that a rival would take later");
  add("voronoi", defaults(&RouteWeights::voronoi), -1, 1,
      "the worth of a cell reached first from the plan's end");
  add("erosion", defaults(&RouteWeights::erosion), 0, 1,
      "the chance that a cell is gone if a rival can be there long before");
  add("spite", {0.5, 0.25, 0.1}, 0, 3, "the worth of a cell in a rival's spoilt fill");
  add("guard", {0.1, 0.1, 0.1}, 0, 1,
      "the chance that a rival's unspent BACK undoes a very large fill");
  add("back_gain", {60, 120, 25}, 0, 100'000, "the cells a BACK must gain on an empty board");
  add("review", {0, 0, 5}, 0, 100, "rounds between looks at BACK without a cause; 0 is never");
  add("learning", {0, 1, 1}, 0, 1, "1 fits the guesses to the steps that each rival takes");
  for (Parameter& whole : std::span(parameters).last(6)) whole.kind = Parameter::Kind::integer;
  parameters.push_back(
      Parameter::integer("endgame", 1, 0, 1, "1 solves the race for a duel's last cells"));
  return recipe_for<BackToTheCode, Champion>(
      {"champion", "searches closures of any shape against guesses at the rivals' plans",
       parameters});
}

}  // namespace landgrab::bttc
