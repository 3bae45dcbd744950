#include "bots/bttc/grandmaster/prospects.hpp"

namespace landgrab::bttc {
namespace {

/// Sweeps a line of rays forward from a pawn, each cast to one side. As long as the walls that they
/// hit join up, the cells that they cross are a fill that one more ray's worth of steps would
/// close.
class Sweep {
 public:
  Sweep(const Board& board, int seat, int direction, int side)
      : board_(board),
        seat_(seat),
        pawn_(board.state.players[seat].pawn),
        direction_(direction),
        side_(side) {
    for (int other = 0; other < max_seats; ++other) {
      const Player& player = board.state.players[other];
      const Cell place = seen_from(pawn_, direction, player.pawn);
      rivals_[other] = {place.x, side == 0 ? place.y : -place.y};
      if (other == seat || !player.alive) rivals_[other] = {0, -out_of_reach};
      raids_[other] = out_of_reach;
    }
  }

  void run(Prospects& prospects) {
    const State& state = board_.state;
    Ray last = ray_at(0);
    if (!sweep_back(last)) return;
    for (int ahead = 1;; ++ahead) {
      const Cell cell = ahead_of(pawn_, direction_, ahead);
      if (!on_grid(cell) || !(state.neutral.has(cell) || state.owned[seat_].has(cell))) return;
      const Ray ray = ray_at(ahead);
      if (fill_ > 0 && ray.neutral + ray.wall > last.neutral) {
        offer(ahead + std::min(ray.neutral, last.neutral + 1), prospects);
        if (ray.neutral == 0) return;
      }
      if (!joins(ray, last)) return;
      add(ahead, ray);
      last = ray;
    }
  }

 private:
  static bool joins(Ray one, Ray other) {
    return std::max(one.neutral, other.neutral) <
           std::min(one.neutral + one.wall, other.neutral + other.wall);
  }

  Ray ray_at(int ahead) const {
    return board_.ray(seat_, ahead_of(pawn_, direction_, ahead), direction_ + 1 + 2 * side_);
  }

  /// Returns whether the cells beside and behind the pawn are walled in.
  bool sweep_back(Ray last) {
    for (int ahead = 0; last.wall > 0; --ahead) {
      if (last.neutral == 0) return true;
      const Cell behind = ahead_of(pawn_, direction_, ahead - 1);
      if (!on_grid(behind) || !board_.state.owned[seat_].has(behind)) return false;
      add(ahead, last);
      const Ray ray = ray_at(ahead - 1);
      if (!joins(ray, last)) return false;
      last = ray;
    }
    return false;
  }

  void add(int ahead, Ray ray) {
    if (ray.neutral == 0) return;
    rear_ = fill_ == 0 ? ahead : std::min(rear_, ahead);
    front_ = fill_ == 0 ? ahead : std::max(front_, ahead);
    depth_ = std::max(depth_, ray.neutral);
    fill_ += ray.neutral;
    for (int other = 0; other < max_seats; ++other) {
      const Cell rival = rivals_[other];
      const int aside = std::abs(rival.y - std::clamp(rival.y, 1, ray.neutral));
      raids_[other] = std::min(raids_[other], std::abs(rival.x - ahead) + aside);
    }
  }

  void offer(int steps, Prospects& prospects) const {
    Loop loop{fill_, steps, out_of_reach};
    for (const int raid : raids_) loop.raid = std::min(loop.raid, raid);
    Loops& found = prospects.loops[direction_][side_];
    if (found.soonest.fill == 0 || steps <= found.soonest.steps) found.soonest = loop;
    found.largest = loop;
    const int rate = loop.rate();
    if (rate > found.best.rate()) found.best = loop;
    if (loop.raid > steps && rate > found.best_safe.rate()) found.best_safe = loop;
    if (rate <= prospects.loop.rate()) return;
    const int sign = 1 - 2 * side_;
    const Cell one = ahead_of(pawn_, direction_, rear_, sign);
    const Cell other = ahead_of(pawn_, direction_, front_, sign * depth_);
    prospects.loop = loop;
    prospects.loop_box = {{std::min(one.x, other.x), std::min(one.y, other.y)},
                          {std::max(one.x, other.x), std::max(one.y, other.y)}};
    prospects.raids = raids_;
  }

  const Board& board_;
  int seat_;
  Cell pawn_;
  int direction_;
  int side_;
  /// Forward of the pawn, and to the rays' side.
  PerSeat<Cell> rivals_;
  PerSeat<int> raids_{};
  int fill_ = 0;
  int rear_ = 0;
  int front_ = 0;
  int depth_ = 0;
};

Bitboard walled_cells(const Bitboard& own, const Bitboard& neutral) {
  Bitboard walled;
  for (int y = 1; y < height; ++y)
    walled.rows[y] = (walled.rows[y - 1] | own.rows[y - 1]) & neutral.rows[y];
  Row from_below = 0;
  for (int y = height - 1; y >= 0; --y) {
    from_below &= neutral.rows[y];
    walled.rows[y] |= from_below;
    from_below |= own.rows[y];
  }
  for (int y = 0; y < height; ++y) {
    // Towards lower bits by doubling, and towards higher ones by a carry.
    const Row open = neutral.rows[y];
    Row seen = own.rows[y];
    Row passable = open;
    for (int shift = 1; shift < width; shift *= 2) {
      seen |= (seen >> shift) & passable;
      passable &= passable >> shift;
    }
    walled.rows[y] &= seen | ~(open + ((own.rows[y] << 1) & open));
  }
  return walled;
}

Cell sum_of(const Bitboard& cells) {
  // The columns whose number has each bit set.
  constexpr std::array<Row, 6> columns{0x2AAAAAAAA, 0x4CCCCCCCC, 0xF0F0F0F0,
                                       0xFF00FF00,  0xFFFF0000,  0x700000000};
  Cell sum;
  for (int y = 0; y < height; ++y) {
    if (cells.rows[y] == 0) continue;
    sum.y += y * std::popcount(cells.rows[y]);
    for (int bit = 0; bit < 6; ++bit) sum.x += std::popcount(cells.rows[y] & columns[bit]) << bit;
  }
  return sum;
}

}  // namespace

Prospects::Prospects(const Board& board, int seat) {
  const State& state = board.state;
  if (!state.players[seat].alive) return;
  for (int direction = 0; direction < 4; ++direction) {
    for (int side = 0; side < 2; ++side) Sweep(board, seat, direction, side).run(*this);
  }
  first = reached_first(state, seat, state.players[seat].pawn);
  walled = walled_cells(state.owned[seat], state.neutral);
  first_count = first.count();
  walled_count = walled.count();
  const Cell sum = sum_of(walled);
  walled_centre = walled_count > 0 ? Cell{sum.x / walled_count, sum.y / walled_count}
                                   : state.players[seat].pawn;
}

}  // namespace landgrab::bttc
