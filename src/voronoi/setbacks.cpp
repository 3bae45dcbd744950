#include "voronoi/setbacks.hpp"

#include <utility>

#include "voronoi/game.hpp"

namespace landgrab::voronoi {
namespace {

/// The causes before it are those of `Cause`.
constexpr std::size_t homes_lost = cause_names.size();

class LossCounter final : public SetbackCounter {
 public:
  explicit LossCounter(const Referee& referee) : referee_(referee) {
    for (int seat = 0; seat < seats; ++seat) had_army_[seat] = has_army(seat);
  }

  void count_turn(SetbackCounts& counts) override {
    const Day& day = referee_.view(0).yesterday;
    const int phase = phase_at(day.number - 1, referee_.state().rules().days);
    for (const Loss& loss : day.losses) {
      ++counts[static_cast<std::size_t>(loss.cause)][loss.seat][phase];
      // A home that stays in enemy hands kills each new unit, but it was lost only once.
      if (loss.cause == Cause::home_lost && std::exchange(had_army_[loss.seat], false)) {
        ++counts[homes_lost][loss.seat][phase];
      }
    }
    for (int seat = 0; seat < seats; ++seat) had_army_[seat] = has_army(seat);
  }

 private:
  bool has_army(int seat) const { return !referee_.state().armies()[seat].empty(); }

  const Referee& referee_;
  PerSeat<bool> had_army_{};
};

}  // namespace

const SetbackRules& setback_rules() {
  static const SetbackRules rules{
      {{cause_names[0], "units lost with the home"},
       {cause_names[1], "units lost on a disputed cell"},
       {cause_names[2], "units cut off"},
       {"homes_lost", "homes lost"}},
      "thirds of the game's days",
      [](const PublicState& referee) -> std::unique_ptr<SetbackCounter> {
        return std::make_unique<LossCounter>(dynamic_cast<const Referee&>(referee));
      }};
  return rules;
}

}  // namespace landgrab::voronoi
