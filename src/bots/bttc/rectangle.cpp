#include "bots/bttc/rectangle.hpp"

#include <utility>

#include "bots/bttc/reach.hpp"
#include "bots/bttc/rectangle_scan.hpp"
#include "bots/bttc/round_history.hpp"

namespace landgrab::bttc {
namespace {

class RectangleBot final : public Bot<BackToTheCode> {
 public:
  RectangleBot(const Settings& settings, Seed /*seed*/)
      : overheads_{settings.real("overhead_2"), settings.real("overhead_3"),
                   settings.real("overhead_4")},
        approach_(settings.real("approach")),
        raid_(settings.real("raid")),
        straight_(settings.integer("straight")),
        back_loss_(settings.integer("back_loss")) {}

  void act(const View& view, Order& order, Notes& notes) override {
    history_.observe(view.state);
    const Cell pawn = view.me().pawn;
    Closure closure = best_closure(with_expected_steps(view.state), 0);

    const int hoped = std::exchange(hoped_score_, view.me().score + closure.gain);
    const bool spoilt = !history_.just_rewound() && hoped - hoped_score_ >= back_loss_;
    if (spoilt && view.me().can_go_back && history_.length() >= max_rewind) {
      order = Order::back(max_rewind);
      return;
    }
    if (view.state.seats == 2 && view.state.players[1].alive) {
      if (const auto target = raid_target(view.state, closure)) {
        notes.say("raid");
        order = Order::towards(*target);
        return;
      }
    }
    order =
        Order::towards(closure.path.empty() ? nearest_neutral(view.state) : closure.path.front());
    draw_path(pawn, closure.path, notes);
  }

 private:
  Closure best_closure(const State& state, int seat) const {
    const int majority = area / 2 + 1;
    const ClosureScoring rating{approach_, overheads_[state.seats - min_players],
                                std::max(1, majority - state.players[seat].score)};
    Closure rectangle = best_rectangle(state, seat, rating);
    Closure join = best_join(state, seat, rating);
    Closure& best = join.score > rectangle.score ? join : rectangle;
    // Otherwise taking cells one by one is quicker.
    return best.gain > std::ssize(best.path) ? std::move(best) : Closure{};
  }

  /// Gives the rivals the cells that they took before a rewind, or else those straight ahead.
  State with_expected_steps(State state) const {
    for (int seat = 1; seat < state.seats; ++seat) {
      if (!state.players[seat].alive) continue;
      Path steps = history_.undone_steps(seat);
      if (steps.empty() && state.seats > 2 && history_.length() > 0) {
        const Cell now = state.players[seat].pawn;
        const Cell before = history_.ago(1).players[seat].pawn;
        for (int step = 1; step <= straight_; ++step) {
          steps.push_back({now.x + step * (now.x - before.x), now.y + step * (now.y - before.y)});
        }
      }
      for (const Cell cell : steps) {
        if (!on_grid(cell) || !state.neutral.has(cell)) continue;
        state.neutral.remove(cell);
        state.owned[seat].add(cell);
      }
    }
    return state;
  }

  /// The nearest cell inside the rival's best closure, if that beats ours and we get there in time.
  std::optional<Cell> raid_target(const State& state, const Closure& ours) const {
    const Cell pawn = state.players[0].pawn;
    Closure theirs = best_closure(state, 1);
    theirs.inside.remove(pawn);
    const int steps = distance(pawn, theirs.inside);
    if (raid_ * theirs.score <= ours.score || steps > std::ssize(theirs.path)) return std::nullopt;
    std::optional<Cell> target;
    theirs.inside.for_each([&](Cell cell) {
      if (distance(pawn, cell) == steps) target = cell;
    });
    return target;
  }

  std::array<double, 3> overheads_;
  double approach_;
  double raid_;
  int straight_;
  int back_loss_;
  RoundHistory history_;
  /// Our score once the last round's closure is done.
  int hoped_score_ = 0;
};

}  // namespace

BotRecipe<BackToTheCode> rectangle_bot() {
  return recipe_for<BackToTheCode, RectangleBot>(
      {"rectangle",
       "closes the rectangle that gains most cells a round",
       {Parameter::real("overhead_2", 0.44, 0, 100,
                        "rounds added to each path in a duel; favours large areas"),
        Parameter::real("overhead_3", 5, 0, 100, "the same with three players"),
        Parameter::real("overhead_4", 5, 0, 100, "the same with four players"),
        Parameter::real("approach", 2, 1, 10, "how many rounds a step to the rectangle counts for"),
        Parameter::real("raid", 1, 0, 10, "in a duel, the rival's best score beside ours"),
        Parameter::integer("straight", 4, 0, 20, "rounds that rivals are expected to go straight"),
        Parameter::integer("back_loss", 40, 1, area,
                           "the cells that a spoilt plan must lose for a BACK")}});
}

}  // namespace landgrab::bttc
