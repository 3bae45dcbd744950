#include "bttc/setbacks.hpp"

#include <algorithm>
#include <vector>

#include "bttc/game.hpp"

namespace landgrab::bttc {
namespace {

enum SetbackIndex { loops_spoilt, fills_undone, rounds_without_gain };

/// The rectangle around a run of cells that a pawn claimed one after another.
struct TrailBounds {
  explicit TrailBounds(Cell start = {}) : low(start), high(start) {}

  void extend(Cell cell) {
    low = {std::min(low.x, cell.x), std::min(low.y, cell.y)};
    high = {std::max(high.x, cell.x), std::max(high.y, cell.y)};
  }

  bool contains(Cell cell) const {
    return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y;
  }

  /// Whether walking the rest of the outline would fill some cell, were `intruder` still neutral.
  bool could_be_filled(const State& state, int seat, Cell intruder) const {
    bool has_room = false;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const int owner = Cell{x, y} == intruder ? nobody : state.owner({x, y});
        if (owner != nobody && owner != seat) return false;
        has_room |= owner == nobody && x > low.x && x < high.x && y > low.y && y < high.y;
      }
    }
    return has_room;
  }

  Cell low;
  Cell high;
};

class RoundCounter final : public SetbackCounter {
 public:
  explicit RoundCounter(const State& state)
      : state_(state), before_(state.players), round_(state.round) {
    restart_trails();
  }

  void count_turn(SetbackCounts& counts) override {
    int claimed = 0;
    for (const Player& player : before_) claimed += player.score;
    const int phase = phase_at(claimed, area);
    if (state_.round > round_) {
      count_step(counts, phase);
    } else {
      count_rewind(counts, phase);
    }
    before_ = state_.players;
    round_ = state_.round;
  }

 private:
  struct Fill {
    int round = 0;
    int seat = 0;
    int cells = 0;
  };

  int gain_of(int seat) const { return state_.players[seat].score - before_[seat].score; }

  void count_step(SetbackCounts& counts, int phase) {
    for (int seat = 0; seat < state_.seats; ++seat) {
      const Player& player = state_.players[seat];
      if (!player.alive) continue;
      const int gain = gain_of(seat);
      if (gain == 0) ++counts[rounds_without_gain][seat][phase];
      if (gain > 1) fills_.push_back({round_, seat, gain - 1});
      if (gain == 1 && !is_spoilt(seat, counts, phase)) {
        trails_[seat].extend(player.pawn);
      } else {
        trails_[seat] = TrailBounds(player.pawn);
      }
    }
  }

  /// Whether an opponent has just claimed a cell within the bounds of the seat's trail. That counts
  /// as a spoilt loop if the bounds could have been filled until then.
  bool is_spoilt(int seat, SetbackCounts& counts, int phase) const {
    for (int other = 0; other < state_.seats; ++other) {
      const Cell pawn = state_.players[other].pawn;
      if (other == seat || gain_of(other) == 0 || !trails_[seat].contains(pawn)) continue;
      if (trails_[seat].could_be_filled(state_, seat, pawn)) ++counts[loops_spoilt][seat][phase];
      return true;
    }
    return false;
  }

  void count_rewind(SetbackCounts& counts, int phase) {
    for (; !fills_.empty() && fills_.back().round >= state_.round; fills_.pop_back()) {
      const int seat = fills_.back().seat;
      const bool went_back = before_[seat].can_go_back && !state_.players[seat].can_go_back;
      if (!went_back) counts[fills_undone][seat][phase] += fills_.back().cells;
    }
    restart_trails();
  }

  void restart_trails() {
    for (int seat = 0; seat < state_.seats; ++seat) {
      trails_[seat] = TrailBounds(state_.players[seat].pawn);
    }
  }

  const State& state_;
  PerSeat<Player> before_;
  int round_;
  std::array<TrailBounds, max_seats> trails_;
  /// Those of the present timeline, oldest first.
  std::vector<Fill> fills_;
};

}  // namespace

const SetbackRules& setback_rules() {
  static const SetbackRules rules{
      {{"loops_spoilt", "loops spoilt"},
       {"fills_undone", "filled cells undone by a BACK"},
       {"rounds_without_gain", "rounds that gained no cell"}},
      "thirds of the grid claimed",
      [](const PublicState& referee) -> std::unique_ptr<SetbackCounter> {
        return std::make_unique<RoundCounter>(dynamic_cast<const Referee&>(referee).state());
      }};
  return rules;
}

}  // namespace landgrab::bttc
