#pragma once

#include <chrono>
#include <memory>

#include "core/bot.hpp"
#include "voronoi/game.hpp"

namespace landgrab::voronoi {

/// Long after the opening, with no recruit due.
inline constexpr Rules quiet_spell{.days = 1000, .spawn = 1000, .size = 30};

/// A bot in seat 0, against enemies that repeat their `moves`.
class Skirmish {
 public:
  Skirmish(const BotRecipe<Voronoi>& recipe, const Armies& armies, const Rules& rules = quiet_spell)
      : state(rules, 200, armies) {
    Settings settings(recipe.info.parameters);
    if (recipe.info.name == "champion") settings.set_list("budget=400");
    bot_ = recipe.make(settings, 1);
  }

  void play(int days, Duration time_left = std::chrono::hours(1)) {
    while (days-- > 0) {
      notes.clear();
      notes.wanted = true;
      bot_->act(view(time_left), moves[0], notes);
      state.finish_day(moves, yesterday_);
      for (const Loss& loss : yesterday_.losses) ++lost[loss.seat];
      state.begin_day();
    }
  }

  View view(Duration time_left = std::chrono::hours(1)) const {
    return {0, state, yesterday_, {}, time_left};
  }

  State state;
  PerSeat<Moves> moves;
  PerSeat<int> lost{};
  Notes notes;

 private:
  Day yesterday_;
  std::unique_ptr<Bot<Voronoi>> bot_;
};

}  // namespace landgrab::voronoi
