// A Back to the Code bot that searches with landgrab's own forward model. It plays out random
// rectangles on copies of the state, and walks the one that gains most in a round.
//
//   landgrab play bttc build/library_bot nearest

#include <landgrab/bots/bttc/reach.hpp>
#include <landgrab/bttc/protocol.hpp>
#include <landgrab/match/bot_program.hpp>

#include <algorithm>
#include <iostream>
#include <vector>

namespace {

using landgrab::Cell;
namespace bttc = landgrab::bttc;

using Corners = std::vector<Cell>;

/// The cells gained in a round, while the rivals stand still. The player itself is always seat 0.
double pace_of(bttc::State state, const Corners& corners) {
  constexpr int overhead = 15;  // Rounds added to each plan, which favours the large ones.
  const bttc::State start = state;
  landgrab::PerSeat<Cell> targets;
  for (int seat = 1; seat < state.seats; ++seat) targets[seat] = state.players[seat].pawn;
  for (const Cell corner : corners) {
    targets[0] = corner;
    while (state.players[0].pawn != corner) state.step(targets);
  }
  const double gain = state.players[0].score - start.players[0].score;
  return gain / (state.round - start.round + overhead);
}

class Surveyor final : public landgrab::Bot<bttc::BackToTheCode> {
 public:
  void act(const bttc::View& view, bttc::Order& order, landgrab::Notes& notes) override {
    const Cell pawn = view.me().pawn;
    while (!plan_.empty() && plan_.front() == pawn) plan_.erase(plan_.begin());
    double best = pace_of(view.state, plan_);
    for (int attempt = 0; attempt < 300; ++attempt) {
      const Corners corners{cell_near(pawn), random_.chance(0.5) ? pawn : cell_near(pawn)};
      if (const double pace = pace_of(view.state, corners); pace > best) {
        best = pace;
        plan_ = corners;
      }
    }
    order = bttc::Order::towards(best > 0 ? plan_.front() : bttc::nearest_neutral(view.state));
    notes.say(fmt::format("{:.2f} cells a round", best));
  }

 private:
  Cell cell_near(Cell centre) {
    return {std::clamp(centre.x + random_.between(-12, 12), 0, bttc::width - 1),
            std::clamp(centre.y + random_.between(-12, 12), 0, bttc::height - 1)};
  }

  landgrab::Random random_{1};
  Corners plan_;
};

}  // namespace

int main() {
  try {
    Surveyor bot;
    landgrab::play_on_standard_streams(bot);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
