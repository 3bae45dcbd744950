#include "bots/bttc/rectangle_scan.hpp"

#include "bots/bttc/elbow.hpp"
#include "bots/bttc/reach.hpp"

namespace landgrab::bttc {
namespace {

/// Both corners belong to it.
struct Rectangle {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  Rectangle inside() const { return {left + 1, top + 1, right - 1, bottom - 1}; }

  int steps_to_outline(Cell cell) const {
    const int dx = std::max(left - cell.x, cell.x - right);
    const int dy = std::max(top - cell.y, cell.y - bottom);
    return dx < 0 && dy < 0 ? -std::max(dx, dy) : std::max(dx, 0) + std::max(dy, 0);
  }

  /// Clockwise.
  Path outline() const {
    Path cells;
    for (int x = left; x < right; ++x) cells.push_back({x, top});
    for (int y = top; y < bottom; ++y) cells.push_back({right, y});
    for (int x = right; x > left; --x) cells.push_back({x, bottom});
    for (int y = bottom; y > top; --y) cells.push_back({left, y});
    return cells;
  }
};

/// Counts a set's cells in any rectangle in constant time.
class AreaSums {
 public:
  explicit AreaSums(const Bitboard& cells) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0, in_row = 0; x < width; ++x) {
        in_row += cells.has({x, y}) ? 1 : 0;
        sums_[y + 1][x + 1] = sums_[y][x + 1] + in_row;
      }
    }
  }

  int in(const Rectangle& box) const {
    return sums_[box.bottom + 1][box.right + 1] - sums_[box.top][box.right + 1] -
           sums_[box.bottom + 1][box.left] + sums_[box.top][box.left];
  }

 private:
  std::array<std::array<int, width + 1>, height + 1> sums_{};
};

/// Keeps in `best` the better of it and the shortest walk round the outline's neutral cells.
void try_rectangle(const Rectangle& box, int gain, const State& state, Cell pawn,
                   const ClosureScoring& rating, Closure& best) {
  const Path ring = box.outline();
  const auto length = static_cast<int>(ring.size());
  const auto at = [&](int index) { return ring[(index % length + length) % length]; };
  for (int start = 0; start < length; ++start) {
    if (!state.neutral.has(ring[start]) || ring[start] == pawn) continue;
    const int approach = distance(pawn, ring[start]) - 1;
    for (const int turn : {1, -1}) {
      int steps = length;
      while (!state.neutral.has(at(start + turn * (steps - 1)))) --steps;
      const double score = rating.of(gain, approach, steps);
      if (score <= best.score) continue;
      best = {Elbow{ring[start]}.path_from(pawn), {}, gain, score};
      for (int step = 1; step < steps; ++step) best.path.push_back(at(start + turn * step));
    }
  }
}

void find_inside(const State& state, int seat, Closure& closure) {
  Walk walk(state, seat);
  for (const Cell cell : closure.path) walk.step_on(cell);
  closure.inside = state.neutral - walk.neutral;
  for (const Cell cell : closure.path) closure.inside.remove(cell);
}

}  // namespace

Closure best_rectangle(const State& state, int seat, const ClosureScoring& rating) {
  const Cell pawn = state.players[seat].pawn;
  const AreaSums neutral(state.neutral);
  const Bitboard enemy = Bitboard::full() - state.neutral - state.owned[seat];
  Closure best;
  for (int top = 0; top < height - 2; ++top) {
    Row blocked = enemy.rows[top] | enemy.rows[top + 1] | ~full_row;
    for (int bottom = top + 2; bottom < height; ++bottom) {
      blocked |= enemy.rows[bottom];
      for (int left = 0; left < width - 2; ++left) {
        // Widest first: a good score early spares most of the exact walks.
        for (int right = left + std::countr_zero(blocked >> left) - 1; right >= left + 2; --right) {
          const Rectangle box{left, top, right, bottom};
          const int surrounded = neutral.in(box.inside());
          if (surrounded == 0) break;
          const int gain = neutral.in(box);
          const int approach = std::max(0, box.steps_to_outline(pawn) - 1);
          if (rating.of(gain, approach, gain - surrounded) <= best.score) continue;
          try_rectangle(box, gain, state, pawn, rating, best);
        }
      }
    }
  }
  find_inside(state, seat, best);
  return best;
}

Closure best_join(const State& state, int seat, const ClosureScoring& rating) {
  const Cell pawn = state.players[seat].pawn;
  Closure best;
  (state.owned[seat].grown() & state.neutral).for_each([&](Cell target) {
    const int steps = distance(pawn, target);
    for (const Elbow elbow : {Elbow{target, true}, Elbow{target, false}}) {
      const int gain = elbow.cells_taken(state, seat);
      const double score = gain > steps ? rating.of(gain, 0, steps) : 0;
      if (score > best.score) best = {elbow.path_from(pawn), {}, gain, score};
    }
  });
  find_inside(state, seat, best);
  return best;
}

}  // namespace landgrab::bttc
