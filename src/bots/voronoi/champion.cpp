#include "bots/voronoi/champion.hpp"

#include <fmt/core.h>

#include "bots/voronoi/allowance.hpp"
#include "bots/voronoi/march.hpp"
#include "bots/voronoi/opening.hpp"
#include "bots/voronoi/staff.hpp"
#include "core/stopwatch.hpp"

namespace landgrab::voronoi {
namespace {

class Champion final : public Bot<Voronoi> {
 public:
  Champion(const Settings& settings, Seed seed)
      : weights_(settings),
        tracker_(weights_.predict != 0),
        staff_(weights_, seed),
        opening_(weights_, seed),
        march_(weights_) {}

  void act(const View& view, Moves& moves, Notes& notes) override {
    moves.assign(view.army().size(), Move{});
    if (moves.empty()) return;
    if (!allowance_.covers_today(view)) return notes.say("standing still to save time");
    const Stopwatch stopwatch;
    command(view, moves);
    if (notes.wanted) explain(view, notes);
    allowance_.spend(stopwatch.elapsed());
  }

 private:
  void command(const View& view, Moves& moves) {
    const Army& army = view.army();
    tracker_.observe(view.state, view.seat);
    diplomacy_.observe(view);
    stakes_.appraise(view, weights_, diplomacy_, tracker_);
    tomorrow_.look_at_tomorrow(view, tracker_, weights_);
    further_.look_further(view, tracker_, weights_);
    roster_.muster(army, tomorrow_.expected_field, view.state.rules().home(view.seat));

    staff_.plan(view, further_, stakes_, static_cast<int>(weights_.budget), roster_);
    opening_.plan(view, tracker_, diplomacy_, tomorrow_.expected_field, roster_);
    const std::vector<Point> steps = march_.steps(view, tomorrow_, stakes_, roster_);
    for (std::size_t index = 0; index < army.size(); ++index) {
      if (distance(place_of(army[index]), steps[index]) > 1e-9)
        moves[index] = move_towards(army[index], steps[index]);
    }
  }

  void explain(const View& view, Notes& notes) const {
    constexpr int most_lines = 24;
    int lines = 0;
    for (const int index : roster_.searched) {
      const Soldier& soldier = roster_.soldiers[index];
      const Point post = soldier.course.value_or(centre_of(soldier.post));
      if (distance(soldier.place, post) < 2 || ++lines > most_lines) continue;
      notes.draw(fmt::format("@line {:.1f} {:.1f} {:.1f} {:.1f}{}", soldier.place.x,
                             soldier.place.y, post.x, post.y, soldier.is_reserve ? " grey" : ""));
    }
    std::string stances;
    for (int seat = 0; seat < seats; ++seat) {
      constexpr std::array names{"attack", "answer", "quiet with"};
      if (seat == view.seat) continue;
      stances += fmt::format("{}{} {}", stances.empty() ? "" : ", ",
                             names.at(static_cast<std::size_t>(diplomacy_.towards(seat))), seat);
    }
    notes.say(stances);
  }

  Weights weights_;
  Allowance allowance_;
  Tracker tracker_;
  Diplomacy diplomacy_;
  Stakes stakes_;
  Outlook tomorrow_;
  Outlook further_;
  Roster roster_;
  Staff staff_;
  Opening opening_;
  March march_;
};

}  // namespace

BotRecipe<Voronoi> champion_bot() {
  return recipe_for<Voronoi, Champion>(
      {"champion", "searches posts and moves with exact supply, against predicted enemies",
       Weights::parameters()});
}

}  // namespace landgrab::voronoi
