// A scripted player of the kind that the contest was full of. It walks around the rectangle with
// the most cells for each round, and never goes out of its way to spoil a loop.

#pragma once

#include "bots/bttc/grandmaster/inputs.hpp"
#include "core/random.hpp"

namespace landgrab::bttc {

class Walker {
 public:
  /// Draws its character.
  void start(Random& random) {
    overhead_ = static_cast<float>(random.uniform(2, 50));
    caution_ = static_cast<float>(random.uniform(0, 0.05));
    box_ = {};
  }

  int act(const State& state, int seat, Random& random) {
    const Cell pawn = state.players[seat].pawn;
    Route best = route(state, seat, box_, 0);
    const int tries = best.rate > 0 ? 12 : 80;
    for (int done = 0; done < tries; ++done) {
      const Box box = best.rate > 0 && done % 2 == 0 ? varied(random) : around(pawn, random);
      const Route other = route(state, seat, box, 1.03F * best.rate);
      if (other.rate <= 1.03F * best.rate) continue;
      best = other;
      box_ = box;
    }
    const Cell target = best.rate > 0 ? best.next : nearest_other(pawn, state.neutral);
    const int action = action_towards(pawn, step_towards(pawn, target));
    return action != stay ? action : pawn.x == 0 ? 0 : 2;
  }

 private:
  struct Route {
    /// It is 0 for a box that is spoilt or done.
    float rate = 0;
    Cell next;
  };

  static Box between(Cell one, Cell other) {
    const auto column = [](int x) { return std::clamp(x, 0, width - 1); };
    const auto row = [](int y) { return std::clamp(y, 0, height - 1); };
    return {{column(std::min(one.x, other.x)), row(std::min(one.y, other.y))},
            {column(std::max(one.x, other.x)), row(std::max(one.y, other.y))}};
  }

  static Box around(Cell pawn, Random& random) {
    const int near = random.chance(0.5) ? 0 : 8;
    const int far = random.between(3, 20);
    return between({pawn.x + random.between(-near, near), pawn.y + random.between(-near, near)},
                   {pawn.x + random.between(-far, far), pawn.y + random.between(-far, far)});
  }

  Box varied(Random& random) const {
    Box box = box_;
    Cell& corner = random.chance(0.5) ? box.low : box.high;
    int& side = random.chance(0.5) ? corner.x : corner.y;
    side += random.between(-3, 3);
    return between(box.low, box.high);
  }

  /// May give up on a box whose rate is below `least`.
  Route route(const State& state, int seat, Box box, float least) const {
    if (box.high.x - box.low.x < 2 || box.high.y - box.low.y < 2) return {};
    const Row columns = (Row{2} << box.high.x) - (Row{1} << box.low.x);
    const Row sides = Row{1} << box.low.x | Row{1} << box.high.x;
    int gain = 0;
    int outline = 0;
    for (int y = box.low.y; y <= box.high.y; ++y) {
      if ((columns & ~state.neutral.rows[y] & ~state.owned[seat].rows[y]) != 0) return {};
      gain += std::popcount(columns & state.neutral.rows[y]);
      const bool is_end = y == box.low.y || y == box.high.y;
      outline += std::popcount((is_end ? columns : sides) & state.neutral.rows[y]);
    }
    if (static_cast<float>(gain) < least * (static_cast<float>(outline - 1) + overhead_)) return {};
    const Cell pawn = state.players[seat].pawn;
    Cell entry = box.nearest_to(pawn);
    if (box.inside().steps_from(pawn) == 0)
      entry.x = pawn.x - box.low.x < box.high.x - pawn.x ? box.low.x : box.high.x;

    // The shorter way round, from the first neutral cell on the outline to the last.
    int steps = area;
    Cell next;
    for (int way = 0; way < 2; ++way) {
      Cell cell = entry;
      Cell first_cell;
      int first = -1;
      int last = 0;
      for (int place = 0; place < box.perimeter(); ++place) {
        if (state.neutral.has(cell) && !(cell == pawn)) {
          if (first < 0) first_cell = cell;
          first = first < 0 ? place : first;
          last = place;
        }
        cell = box.next_on_outline(cell, way == 0);
      }
      if (first < 0) return {};
      if (distance(pawn, first_cell) + last - first >= steps) continue;
      steps = distance(pawn, first_cell) + last - first;
      next = first_cell;
    }
    int spare = 0;
    for (int other = 0; other < state.seats; ++other) {
      if (other != seat) spare = std::max(spare, steps - box.steps_from(state.players[other].pawn));
    }
    const float rounds = static_cast<float>(steps) + overhead_;
    return {static_cast<float>(gain) / rounds / (1 + caution_ * static_cast<float>(spare)), next};
  }

  /// Rounds that are added to every loop's, which favours large ones.
  float overhead_;
  /// How much it fears each round that a rival has to spare for a raid.
  float caution_;
  Box box_;
};

}  // namespace landgrab::bttc
